"""Odds for any rule system, by playing sample battles a turn at a time."""

from collections.abc import Callable

import numpy as np

from battles.dice.derived import DerivedDice
from battles.dice.replayed import ShownDice
from battles.dice.source import Dice
from battles.rules.odds.limits import FEWEST_SAMPLES, MAX_PLAYED_TURNS
from battles.rules.odds.results import Endings, Odds
from battles.rules.records import Roll
from battles.rules.shown import dice_of_roll
from battles.rules.state import State
from warroom.core.errors import Refusal


def sampled_odds(
    play_turn: Callable[[State, Dice], State], start: State, opening_roll: Roll | None
) -> Odds:
    shown = dice_of_roll(start.turns_played + 1, opening_roll) if opening_roll else {}
    endings, played = Endings(), 0
    for sample in range(FEWEST_SAMPLES):
        state, dice = start, ShownDice(shown, DerivedDice(str(sample)))
        while not state.ending:
            state, played = play_turn(state, dice), played + 1
            if played > MAX_PLAYED_TURNS:
                most = MAX_PLAYED_TURNS // FEWEST_SAMPLES
                raise Refusal("past_limit", f"These rules have no odds past {most:,} turns.")
        endings.add_result(state.ending.result, 1, state.turns_played - start.turns_played)
        for side, troops in state.standing.items():
            endings.add_standing(side, np.array([troops]), np.ones(1))
    return endings.odds(samples=FEWEST_SAMPLES)
