import re
from datetime import UTC, datetime, time, timedelta

import pytest
import time_machine

from ledgers.services import clock, timekeeping
from tests.cast import Api
from warroom.world.models import World

DAY, WEEK = timedelta(days=1), timedelta(weeks=1)


def may(day, hour):
    """The 6th is a Monday."""
    return datetime(2030, 5, day, hour, tzinfo=UTC)


@pytest.fixture
def set_at(cast):
    """Sets the clock at a moment of a world whose days of `was` ended on the 6th at 18:00."""

    def set_at(now, was, length, hour, **more):
        if was:
            due = may(6, 18) + was * ((now - may(6, 18)) // was + 1)
            World.objects.update(anchor=may(6, 18), day_length=was, next_day_at=due)
        World.objects.update(attended_at=now)
        traveller.move_to(now)
        timekeeping.set_clock(day_length=length, day_ends_at=time(hour), **more, **cast.by_staff)
        return World.load().next_day_at

    with time_machine.travel(may(6, 19), tick=False) as traveller:
        yield set_at


@pytest.mark.parametrize(
    ("now", "was", "length", "hour", "ends", "then"),
    [
        (may(6, 19), WEEK, WEEK, 20, may(13, 20), may(20, 20)),
        (may(9, 12), WEEK, WEEK, 1, may(13, 1), may(20, 1)),
        (may(13, 17), WEEK, WEEK, 9, may(14, 9), may(20, 9)),
        (may(6, 19), DAY, DAY, 20, may(7, 20), may(8, 20)),
        (may(6, 19), DAY, DAY, 1, may(8, 1), may(9, 1)),
        (may(7, 17), DAY, DAY, 9, may(8, 9), may(9, 9)),
        (may(6, 19), DAY / 2, DAY / 2, 20, may(7, 8), may(7, 20)),
        (may(6, 19), WEEK, 2 * WEEK, 18, may(13, 18), may(27, 18)),
        (may(6, 19), WEEK, 3 * DAY, 18, may(9, 18), may(12, 18)),
        (may(9, 12), WEEK, DAY, 18, may(9, 18), may(10, 18)),
    ],
)
def test_a_change_neither_adds_a_day_nor_drops_one(set_at, now, was, length, hour, ends, then):
    assert set_at(now, was, length, hour) == ends
    assert World.load().calendar.next_after(ends) == then


def test_a_new_time_zone_keeps_the_weekday(set_at):
    assert set_at(may(6, 19), WEEK, WEEK, 18, time_zone="Asia/Tokyo") == may(13, 9)


def test_the_moved_day_stays_moved_through_a_second_save_and_a_pause(cast, set_at):
    set_at(may(6, 19), WEEK, WEEK, 20)
    assert set_at(may(6, 19), None, WEEK, 20, hold_after=WEEK) == may(13, 20)
    timekeeping.pause_world(**cast.by_staff)
    timekeeping.resume_world(actor=cast.staff)
    clock.sweep()
    assert World.load().next_day_at == may(13, 20)


def test_a_day_off_can_be_given_and_taken_back(set_at):
    assert set_at(may(6, 19), WEEK, WEEK, 18, dates_off=[may(13, 0).date()]) == may(20, 18)
    assert set_at(may(6, 19), None, WEEK, 20) == may(13, 20)


def test_the_page_shows_the_days_end_before_it_saves(cast, set_at, browse):
    def send(page, hour):
        seen = re.findall(r'name="seen" value="(\w+)"', page.text)
        form = {"day_length": "1 week", "time_zone": "UTC", "hold_after": "2d", "reason": "A vote"}
        return staff.post("/clock/edit/", form | {"day_ends_at": hour, "seen": seen})

    set_at(may(6, 19), WEEK, WEEK, 18)
    staff = browse(cast.staff)
    first = send(staff.get("/clock/edit/"), "20:00")
    assert "Monday 13 May 2030, 20:00" in first.text
    second = send(first, "21:00")
    assert "Monday 13 May 2030, 21:00" in second.text
    assert World.load().next_day_at == may(13, 18)
    assert send(second, "21:00").status_code == 302
    assert World.load().next_day_at == may(13, 21)


def test_the_api_still_saves_at_once(cast, set_at):
    set_at(may(6, 19), WEEK, WEEK, 18)
    Api(cast.staff).do("clock/edit/", day_ends_at="20:00", reason="A vote")
    assert World.load().next_day_at == may(13, 20)
