"""Whole wars through the services, with the audit after every step.

WARROOM_WARS=200 plays that many wars in place of a few, and each run then plays new ones.
"""

import os
from collections import Counter

import pytest
from django.db import connection
from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.war_machine import War

WARS = int(os.environ.get("WARROOM_WARS") or 0)

MUST_BE_REACHED = {
    *("settled field", "settled naval", "settled breach", "settled duel"),
    *("correct", "void_topic", "leave_field", "accept_deal", "advance_day", "accept_movement"),
}


@pytest.mark.skipif(
    connection.vendor != "sqlite" and not WARS, reason="The seeded wars are played on SQLite"
)
def test_no_war_leaves_a_fault(cast):
    reached = Counter()
    how = settings(
        max_examples=WARS or 2,
        stateful_step_count=40,
        derandomize=not WARS,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],  # a seed does not shrink, and the report lists every step
    )
    run_state_machine_as_test(lambda: War(cast, reached), settings=how)
    print(*(f"{count:6} {what}" for what, count in sorted(reached.items())), sep="\n")
    assert MUST_BE_REACHED - reached.keys() == set()
