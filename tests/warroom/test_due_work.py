"""Due work is committed before a caller's own, so these use real transactions."""

from datetime import timedelta

import pytest

from ledgers.models import Day
from ledgers.services import clock, timekeeping
from tests.audited import faults
from tests.cast import Api, fresh, refused
from tests.passing_time import time_in
from warroom.world.lock import write_lock
from warroom.world.models import World

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def time(cast):
    """Winterfell eats 400 food a day, and no outage is long enough to hold the clock."""
    with time_in(cast) as time:
        day, month = timedelta(days=1), timedelta(days=30)
        timekeeping.set_clock(day_length=day, hold_after=month, **cast.by_staff)
        cast.stock(cast.garrison(cast.stark), food=4_000)
        yield time


def days_eaten(cast):
    return (4_000 - cast.garrison(cast.stark).amounts["food"]) // 400


@pytest.mark.parametrize("door", ["/", "/api/v1/"])
def test_an_outsiders_refusal_leaves_six_overdue_days_done(cast, time, browse, door):
    time.traveller.shift(timedelta(days=6))
    client = browse(cast.reader) if door == "/" else Api(cast.reader).client
    assert client.post(f"{door}world/name/").status_code == 403
    assert days_eaten(cast) == 6
    assert faults() == []


def test_a_services_refusal_leaves_an_overdue_arrival_done(cast, time):
    march = time.march(cast.tully, days=2)
    time.traveller.shift(timedelta(days=3))
    with refused("forbidden"):
        timekeeping.pause_world(actor=cast.reader, reason="A whim")
    assert (fresh(march).force.place, days_eaten(cast)) == (cast.ford, 3)


def test_a_day_that_breaks_loses_no_earlier_one_and_lets_no_caller_in(cast, time, monkeypatch):
    fourth, begin_day = World.load().day + 4, clock.begin_day

    def break_on_the_fourth(due_at):
        begin_day(due_at)
        if Day.objects.filter(number=fourth).exists():
            raise MemoryError

    monkeypatch.setattr(clock, "begin_day", break_on_the_fourth)
    time.traveller.shift(timedelta(days=6))
    with pytest.raises(MemoryError):
        time.pause()
    assert (days_eaten(cast), World.load().paused_at) == (3, None)

    monkeypatch.setattr(clock, "begin_day", begin_day)
    time.pause()
    assert (days_eaten(cast), faults()) == (6, [])


def test_a_caller_waits_for_a_day_that_falls_due_during_the_catch_up(cast, time, monkeypatch):
    delays, begin_day = [timedelta(days=1)], clock.begin_day

    def slowly(due_at):
        begin_day(due_at)
        time.traveller.shift(delays.pop() if delays else timedelta())

    monkeypatch.setattr(clock, "begin_day", slowly)
    time.traveller.shift(timedelta(days=1))
    with write_lock():
        assert days_eaten(cast) == 2
