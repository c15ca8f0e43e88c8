"""Whole wars through the API, with every step held to the laws in `war_machine/laws`.

WARROOM_WARS=20 plays that many long wars in place of one short one, and new ones at each run.
"""

import os
from collections import Counter

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.routes import every_action
from tests.war_machine.deck import CARDS
from tests.war_machine.excused import CHANGE_NO_LEDGER, is_excused
from tests.war_machine.machine import MOST_STEPS, War

WARS = int(os.environ.get("WARROOM_WARS") or 0)

DRAWN = {action for card in CARDS for action in card.actions}
# A law that never met its case would pass for nothing.
CASES = {
    *(f"deal that gave {it}" for it in ("goods or men", "a character", "a castle")),
    *(f"offer that gave {it}" for it in ("goods or men", "a character", "a castle")),
    *(f"a correction that left a settled {it} alone" for it in ("field", "naval", "storm")),
    "a correction that changed the result",
    "VoidTopic that put a force back on the road",
    "a refusal",
}


def test_every_action_is_drawn_or_changes_no_ledger():
    """Give a new action a move in `war_machine/moves`, or a reason in `war_machine/excused.py`."""
    actions = every_action()
    assert {name for name, it in actions.items() if not is_excused(it)} == DRAWN
    listed = {it for names in CHANGE_NO_LEDGER.values() for it in names if "." not in it}
    assert listed - actions.keys() == set()


@(pytest.mark.postgresql if WARS else pytest.mark.sqlite_only)
@pytest.mark.slow
def test_no_war_breaks_a_law(db):
    reached = Counter()
    how = settings(
        max_examples=WARS or 1,
        stateful_step_count=MOST_STEPS,
        derandomize=not WARS,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],  # a seed does not shrink, and the report lists every call
    )
    run_state_machine_as_test(lambda: War(reached, is_long=bool(WARS)), settings=how)
    print(*(f"{count:6} {what}" for what, count in sorted(reached.items())), sep="\n")
    assert (DRAWN | CASES) - reached.keys() == set()
