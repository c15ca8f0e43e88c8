from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from ledgers.models import CastleDay, Day
from ledgers.services import clock, economy, movements, timekeeping
from tests.audited import faults
from tests.cast import fresh, refused
from warroom.world.models import World


@pytest.fixture
def wait(cast):
    """Moves the time on, from just after a day began. Winterfell eats 400 food a day."""
    with time_machine.travel(World.load().next_day_at + timedelta(minutes=1), tick=False) as now:
        timekeeping.set_clock(day_length=timedelta(days=1), **cast.by_staff)
        cast.stock(cast.garrison(cast.stark), food=4_000)
        yield lambda **span: now.shift(timedelta(**span))


def days_eaten(cast):
    return (4_000 - cast.garrison(cast.stark).amounts["food"]) // 400


def test_a_day_counts_once_and_is_stamped_with_when_it_was_due(cast, wait):
    due = World.load().next_day_at
    wait(hours=23)
    clock.sweep()
    assert days_eaten(cast) == 0
    wait(hours=5)
    clock.sweep()
    clock.sweep()
    assert days_eaten(cast) == 1
    assert cast.stark.entries.last().posting.at == Day.objects.last().due_at == due
    assert World.load().next_day_at == due + timedelta(days=1)


@pytest.mark.postgresql
def test_a_short_outage_is_caught_up_in_order_with_the_arrivals(cast, wait):
    timekeeping.set_clock(day_length=timedelta(hours=8), **cast.by_staff)
    movement = cast.ask(cast.tully, 10)
    arrival = timezone.now() + timedelta(hours=12)
    movements.accept_movement(actor=cast.staff, movement=movement, arrives_at=arrival)
    cast.stock(cast.garrison(cast.tully), food=4_000)
    wait(hours=25)
    clock.sweep()
    assert days_eaten(cast) == 3
    causes = [entry.posting.cause for entry in cast.tully.entries.all()]
    assert causes[-4:] == ["daily", "movement", "daily", "daily"]


@pytest.mark.parametrize(("catch_up", "eaten"), [(True, 5), (False, 0)])
def test_after_a_long_outage_the_clock_holds_until_staff_choose(
    cast, wait, browse, catch_up, eaten
):
    wait(days=5)
    clock.sweep()
    wait(minutes=1)
    clock.sweep()
    assert days_eaten(cast) == 0
    assert cast.staff.notices.filter(text__contains="now holds").count() == 1
    assert "The clock holds" in browse().get("/").text
    with refused("clock_held"):
        cast.ask(cast.stark, 10)
    with refused("clock_held"):
        cast.end_days()
    timekeeping.release_clock(actor=cast.staff, run_missed_days=catch_up)
    assert days_eaten(cast) == eaten
    assert not World.load().is_held


def test_a_pause_skips_days_and_delays_arrivals_and_is_no_outage(cast, wait):
    movement = cast.ask(cast.tully, 10)
    arrival = timezone.now() + timedelta(hours=3)
    movements.accept_movement(actor=cast.staff, movement=movement, arrives_at=arrival)
    timekeeping.pause_world(**cast.by_staff)
    wait(days=9)
    clock.sweep()
    timekeeping.resume_world(actor=cast.staff)
    assert (days_eaten(cast), World.load().is_held) == (0, False)
    assert fresh(movement).arrives_at == arrival + timedelta(days=9)


def test_a_day_by_hand_is_not_repeated_by_a_stale_page(cast, wait):
    seen, due = World.load().day, World.load().next_day_at
    timekeeping.advance_day(day=seen, **cast.by_staff)
    with refused("stale"):
        timekeeping.advance_day(day=seen, **cast.by_staff)
    assert (days_eaten(cast), World.load().next_day_at) == (1, due)


def test_one_castle_that_fails_stops_no_other_and_catches_up_once_mended(cast, wait, caplog):
    rock = cast.lannister.seat
    type(rock).objects.filter(pk=rock.pk).update(yields={"gold": "not a number"})
    behind = fresh(rock).last_day
    cast.end_days(2)
    assert (days_eaten(cast), fresh(rock).last_day, fresh(rock).fault) == (2, behind, "TypeError")
    assert cast.staff.notices.filter(text__contains="failed at Rock").count() == 1

    economy.set_yields(castle=rock, goods={"gold": 7}, **cast.by_staff)
    wait(minutes=1)
    clock.sweep()
    assert (cast.garrison(cast.lannister).amounts["gold"], fresh(rock).fault) == (514, "")
    assert CastleDay.objects.filter(castle=rock, day__gt=behind).count() == 2
    assert faults() == []


def test_staff_are_warned_when_the_clock_is_late(cast, wait, browse):
    clock.sweep()
    assert "The clock is late" not in browse(cast.staff).get("/").text
    wait(minutes=6)
    assert "The clock is late" in browse(cast.staff).get("/").text


def test_staff_set_the_clock_on_its_page(cast, browse):
    form = {"day_length": "12 hours", "time_zone": "Asia/Tokyo", "day_ends_at": "21:00"}
    form |= {"hold_after": "3d", "dates_off": "2027-01-01", "reason": "A vote"}
    page = browse(cast.staff).post("/clock/edit/", form | {"weekdays_off": list(range(7))})
    assert "Every day would end on a day off" in page.text
    browse(cast.staff).post("/clock/edit/", form)
    world = World.load()
    assert (world.day_length, world.next_day_at.hour % 12) == (timedelta(hours=12), 0)
