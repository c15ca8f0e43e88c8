"""Marches, against pauses, outages and days ended by hand."""

import pytest
from django.utils import timezone

from ledgers.services import marches, movements, timekeeping
from tests.cast import fresh
from tests.passing_time import days_to_go
from warroom.world.models import World


def recall(cast, movement):
    marches.ask_for_recall(actor=cast.ned, movement=movement)
    marches.answer_recall(actor=cast.staff, movement=movement, granted=True)


@pytest.mark.parametrize("granted", ["in the pause", "after it"])
def test_a_recall_leaves_a_pause_out_of_the_way_back(cast, time, granted):
    march = time.march(cast.stark, 5)
    time.run(days=1)
    time.pause()
    time.run(days=6)
    if granted == "in the pause":
        recall(cast, march)
    time.run(days=3)
    time.resume()
    if granted == "after it":
        recall(cast, march)
    assert days_to_go(march) == 1


def test_days_given_in_a_pause_count_from_its_end(cast, time, browse):
    turned = time.march(cast.stark, 5)
    time.pause()
    time.run(days=6)
    turn = {"destination": cast.tully.seat.place, "arrives_at": movements.after_days(2)}
    marches.redirect(movement=turned, **turn, **cast.by_staff)
    new = time.march(cast.tully, 3)
    time.run(days=4)
    assert "2 days to go" in browse().get(turned.get_absolute_url()).text
    time.resume()
    assert (days_to_go(turned), days_to_go(new)) == (2, 3)


def test_a_march_of_no_days_waits_for_the_pause_to_end(cast, time):
    time.pause()
    time.run(hours=1)
    march = time.march(cast.stark, 0)
    time.run(hours=1)
    assert fresh(march).state == "accepted"
    time.resume()
    assert (fresh(march).force.place, fresh(march).arrives_at) == (cast.ford, timezone.now())


def test_staff_can_still_halt_a_march_in_a_pause(cast, time):
    march = time.march(cast.stark, 5)
    time.pause()
    time.run(days=1)
    marches.halt(movement=march, place=cast.ford, **cast.by_staff)
    assert (fresh(march).force.place, fresh(march).arrives_at) == (cast.ford, timezone.now())


@pytest.mark.parametrize("catch_up", [True, False])
def test_nobody_arrives_while_the_clock_holds(cast, time, catch_up):
    due, asked = time.march(cast.stark, 2.5), cast.ask(cast.tully, 10)
    time.skip(days=5)
    assert World.load().is_held
    time.accept(asked, 0)
    assert (fresh(due).state, fresh(asked).state) == ("accepted", "accepted")
    seen = cast.stark.entries.last().seq
    timekeeping.release_clock(actor=cast.staff, run_missed_days=catch_up)
    assert (fresh(due).state, fresh(asked).state) == ("arrived", "arrived")
    causes = [it.posting.cause for it in cast.stark.entries.filter(seq__gt=seen)]
    assert causes == (["daily", "daily", "movement"] if catch_up else ["movement"])


@pytest.mark.parametrize("paused", [False, True])
def test_a_day_by_hand_is_a_day_on_the_road(cast, time, paused):
    if paused:
        time.pause()
        time.run(days=4)
    near, far = time.march(cast.tully, 2), time.march(cast.stark, 5)
    cast.end_days()
    assert fresh(near).state == "accepted"
    cast.end_days()
    assert (fresh(near).force.place, fresh(near).arrives_at) == (cast.ford, timezone.now())
    if paused:
        time.resume()
    assert days_to_go(far) == 3
    recall(cast, far)
    assert days_to_go(far) == 2
