"""The state machine: one card a step."""

from collections import Counter
from contextlib import ExitStack
from datetime import UTC, datetime
from random import Random
from unittest.mock import patch

import time_machine
from django.db import transaction
from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from tests.audited import faults
from tests.repeatable import secrets_in_order
from tests.war_machine import moves, realm  # noqa: F401
from tests.war_machine.deck import deck
from tests.war_machine.scenes import Scenes
from tests.war_machine.site import Refused

TRIES = 4  # of a card that is refused
MOST_STEPS = len(deck(is_long=True)) * TRIES

# Not integers(), which borrows numbers from our source: any edit would change the seeded wars.
SEEDS = st.tuples(*[st.booleans()] * 4).map(lambda bits: sum(on << i for i, on in enumerate(bits)))


class War(RuleBasedStateMachine):
    """Hypothesis draws a seed for each step, and the step is the next card of the deck.

    Left to pick among rules itself, it switches most of them off in each war, and a short run
    then never corrects a sea battle.
    """

    def __init__(self, reached, *, is_long):
        super().__init__()
        self.reached, self.is_long, self.steps, self.tries = reached, is_long, 0, Counter()
        self.stack = ExitStack()
        self.stack.enter_context(transaction.atomic())  # the db fixture is shared between wars
        self.stack.callback(transaction.set_rollback, True)
        # A war that is played again must meet the same dice, at the same times.
        self.stack.enter_context(patch("battles.dice.derived.secrets", secrets_in_order(0)))
        dawn = datetime(2030, 1, 1, 6, tzinfo=UTC)
        self.time = self.stack.enter_context(time_machine.travel(dawn, tick=False))

    def teardown(self):
        self.stack.close()

    @initialize(seed=st.tuples(*[SEEDS] * 6))
    def shuffle(self, seed):
        dice = Random(str(seed))
        self.seed, self.deck = seed, deck(is_long=self.is_long)
        dice.shuffle(self.deck)
        self.war = Scenes(realm.build(dice), self.time, self.reached, lambda it: note(f"#   {it}"))

    @rule(seed=SEEDS)
    def play_a_card(self, seed):
        if not self.deck:
            return
        card, self.steps = self.deck.pop(), self.steps + 1
        note(f"# {card}")
        self.war.dice = dice = Random(f"{self.seed}:{self.steps}:{seed}")
        self.war.starts_afresh = self.tries[card] > 0  # what it found last time may be to blame
        try:
            card.play(self.war, *card.arguments)
        except Refused:
            self.tries[card] += 1
            if self.tries[card] < TRIES:
                self.deck.insert(dice.randint(0, len(self.deck)), card)
        # The audit costs as much as a move, and what it finds does not heal.
        is_mending = {"Correct", "VoidTopic"} & set(card.actions)
        if self.is_long or is_mending or self.steps % 10 == 0 or not self.deck:
            assert not (found := faults()), f"The audit found {found}"
