"""Two requests at the same moment, on real threads."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from battles.services import turns
from ledgers.selectors.journal import unbalanced
from tests.cast import fresh
from warroom.errors import Refusal

pytestmark = pytest.mark.django_db(transaction=True)


def race(*moves):
    """The outcome of each, sorted: "done", or a refusal's code."""
    start = Barrier(len(moves))

    def run(move):
        try:
            start.wait()
            move()
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()
        return "done"

    with ThreadPoolExecutor(len(moves)) as pool:
        return sorted(pool.map(run, moves))


def test_two_staff_play_one_turn(cast):
    battle = cast.confirm(cast.battle())

    def play():
        turns.play_turns(actor=cast.staff, battle=fresh(battle), turn=1)

    assert race(play, play) == ["done", "stale"]
    assert battle.turns.count() == 1


def test_two_movements_ask_for_the_same_men(cast):
    def ask():
        cast.ask(cast.stark, 30_000)

    assert race(ask, ask) == ["done", "not_enough"]
    assert unbalanced() == []


def test_two_topics_ask_for_the_same_men(cast):
    lions, wolves = cast.army(cast.lannister, 10), cast.army(cast.stark, 10)

    def open_topic():
        cast.open([fresh(lions)], [fresh(wolves)])

    assert race(open_topic, open_topic) == ["done", "may_not_fight"]
