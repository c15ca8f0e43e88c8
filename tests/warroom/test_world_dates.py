"""The world's own months: the arithmetic, then setting them and where they show."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from ledgers.services import timekeeping
from tests.audited import faults
from tests.battles.tourneys.lists import Lists
from tests.cast import Api
from warroom.world import dating
from warroom.world.dates import Almanac, Reckoning, WorldDate
from warroom.world.models import StaffLogEntry, World

MONTHS = ["Thaw", "Harvest", "Frost"]
FORM = {"months": "Thaw, Harvest, Frost", "era": "AC", "days_per_month": 7, "reason": "Lore"}
FORM |= {"month": "harvest", "year": 298}
ZONES = ["UTC", "Europe/London", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu"]
HOUR = timedelta(hours=1)


def set_calendar(cast, **changes):
    usual = {"months": MONTHS, "era": "AC", "days_per_month": 7, "month": 2, "year": 298}
    dating.set_calendar(**usual | changes, **cast.by_staff)


def told(moment=None):
    return World.load().almanac.in_words(moment or timezone.now())


def today():
    return World.load().almanac.date_at(timezone.now())


def almanac(since, zone, days_per_month=7, start=(298, 2, 1), pauses=()):
    rest = {"months": MONTHS, "era": "AC", "days_per_month": days_per_month, "time_zone": zone}
    first = Reckoning(since=since, start=start, **rest)
    return Almanac(reckonings=[first], pauses=pauses, is_on=True)


@given(
    zone=st.sampled_from(ZONES),
    # Each of these zones changes its clocks in the weeks after one of these days.
    first=st.sampled_from([datetime(2027, it, 20, 0, 20, tzinfo=UTC) for it in (3, 8, 9, 10)]),
    length=st.integers(1, 9),
    set_at=st.integers(0, 500),
    edges=st.lists(st.integers(0, 500), unique=True, max_size=6).map(sorted),
)
def test_the_date_is_that_of_one_who_counts_midnights(zone, first, length, set_at, edges):
    paused = list(zip(edges[::2], edges[1::2], strict=False))
    pauses = [(first + a * HOUR, first + b * HOUR) for a, b in paused]
    book = almanac(first + set_at * HOUR, zone, length, pauses=pauses)
    year, month, day = book.date_at(first)
    for hour in range(500):
        before, after = (first + it * HOUR for it in (hour, hour + 1))
        is_midnight = before.astimezone(ZoneInfo(zone)).day != after.astimezone(ZoneInfo(zone)).day
        day += is_midnight and not any(a <= hour < b for a, b in paused)
        if day > length:
            year, month, day = (year + 1, 1, 1) if month == 3 else (year, month + 1, 1)
        assert book.date_at(after) == (year, month, day)
    assert book.date_at(first + set_at * HOUR) == (298, 2, 1)


def test_a_month_turns_at_local_midnight_after_the_clocks_go_forward():
    since = datetime(2027, 3, 24, 12, tzinfo=UTC)
    book = almanac(since, "Europe/London")
    turn = book.next_month_at(since)
    assert turn == datetime(2027, 3, 30, 23, tzinfo=UTC)
    assert book.in_words(turn - timedelta(microseconds=1)) == "Harvest, 298 AC"
    assert book.in_words(turn) == "Frost, 298 AC"


def test_there_is_no_date_before_the_era():
    since = datetime(2027, 1, 1, tzinfo=UTC)
    book = almanac(since, "UTC", start=WorldDate(0, 1, 1))
    assert (book.in_words(since), book.in_words(since - HOUR)) == ("Thaw, 0 AC", "")


@pytest.mark.parametrize("months", ["Thaw,Harvest , Frost,", "Thaw,\r\n\r\n Harvest\r\nFrost\r\n"])
def test_staff_set_it_as_they_type_it(cast, time, months):
    Api(cast.staff).do("calendar/edit/", **FORM | {"months": months, "day": 7})
    now = Api().read("calendar/")["today"]
    assert (now["world_date"], now["months"]) == ("Harvest, 298 AC", MONTHS)
    time.run(days=1)
    assert (told(), faults()) == ("Frost, 298 AC", [])


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("months", " , ,", "Name from 1 to 36"),
        ("months", ",".join(["harvest", *map(str, range(36))]), "not 37"),
        ("months", "Harvest, Frost, HARVEST", "Months 1 and 3"),
        ("months", "Harvest," + "x" * 31, "Month 2's name"),
        ("months", "Harvest, a\x07b", "control characters"),
        ("month", "Harvst", "one of the months"),
        ("month", "4", "1 to 3"),
        ("days_per_month", 0, "1 to 366"),
        ("year", -1, "0 to 99,999"),
        ("day", 8, "1 to 7"),
    ],
)
def test_bad_input_is_refused_at_its_field(cast, field, value, words):
    response = Api(cast.staff).post("calendar/edit/", FORM | {field: value})
    assert (response.status_code, World.load().almanac_data) == (400, {})
    assert words in response.json()["errors"][field][0]


def test_a_change_leaves_the_past_unless_it_is_dated_anew(cast, time):
    set_calendar(cast)
    then = timezone.now()
    time.run(days=8)
    set_calendar(cast, months=["Sun", "Moon"], year=12, era="")
    assert (told(then - 24 * HOUR), told(then)) == ("Thaw, 298 AC", "Harvest, 298 AC")
    assert told() == "Moon, 12"
    Api(cast.staff).do("calendar/edit/", redates_the_past=True, reason="A slip")
    assert (told(then), told()) == ("Moon, 11", "Moon, 12")


def test_saving_it_unchanged_changes_nothing_and_turning_it_off_forgets_nothing(cast, time):
    set_calendar(cast)
    time.run(days=9)
    staff, before = Api(cast.staff), (World.load().almanac_data, StaffLogEntry.objects.count())
    staff.do("calendar/edit/", reason="Nothing")
    assert (World.load().almanac_data, StaffLogEntry.objects.count()) == before
    staff.do("calendar/off/", reason="Enough")
    assert (told(), Api().read("calendar/")) == ("", {"today": None})
    staff.do("calendar/edit/", reason="Again")
    assert (World.load().almanac_data, today()) == (before[0], (298, 3, 3))


def test_a_pause_stops_the_date_and_an_outage_does_not(cast, time):
    set_calendar(cast)
    time.run(days=2)
    time.pause()
    time.skip(days=20)
    in_the_pause = timezone.now()
    assert (today(), Api().read("calendar/")["today"]["next_month_at"]) == ((298, 2, 3), None)
    time.resume()
    time.skip(days=5)
    timekeeping.release_clock(actor=cast.staff, run_missed_days=False)
    assert (today(), told(in_the_pause)) == ((298, 3, 1), "Harvest, 298 AC")


def test_a_calendar_that_is_set_in_a_pause_waits_for_its_end(cast, time):
    time.pause()
    time.run(days=3)
    set_calendar(cast)
    time.run(days=10)
    time.resume()
    time.run(days=1)
    assert today() == (298, 2, 2)


@pytest.mark.slow
def test_pages_and_posts_give_the_date_only_while_there_is_a_calendar(cast, time, browse):
    battle, duel = cast.confirm(cast.battle()), Lists(cast).duel()
    cast.play_out(battle)
    posts = [f"topics/{battle.topic_id}/post/", f"duels/{duel.pk}/post/"]

    def read():
        pages = [browse().get(it).text for it in ("/clock/", "/journal/", "/staff/log/")]
        return pages, [Api().read(it)["parts"] for it in posts]

    before = read()
    set_calendar(cast, months=["<i>", "[b]Harvest"])
    time.run(days=7)
    pages, parts = read()
    assert all("&lt;i&gt;, 299 AC (" in it for it in pages)
    assert all(" · [b]Harvest, 298 AC" in it for it in pages[1:])
    assert all("［b］Harvest, 298 AC (" in "".join(it) for it in parts)
    dating.turn_calendar_off(**cast.by_staff)
    pages, parts = read()
    assert (parts, "298 AC" in pages[0] + pages[1]) == (before[1], False)


def test_a_journal_with_dates_costs_no_more_queries(cast, browse):
    def cost():
        with CaptureQueriesContext(connection) as queries:
            browse().get("/journal/")
        return len(queries)

    without = cost()
    set_calendar(cast)
    assert cost() == without
