from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from warroom.world.calendar import Calendar

LONDON = ZoneInfo("Europe/London")  # summer time begins on 28 March 2027, and ends on 31 October


def ends(calendar, count, after=None):
    moment, found = after or calendar.anchor, []
    for _ in range(count):
        moment = calendar.next_after(moment)
        found.append(f"{moment.astimezone(LONDON):%d %H:%M}")
    return found


def london(*parts):
    return datetime(2027, *parts, tzinfo=LONDON).astimezone(UTC)


@pytest.mark.parametrize(
    ("anchor", "hours", "expected"),
    [
        (london(3, 26, 20), 24, ["27 20:00", "28 20:00", "29 20:00"]),
        (london(3, 27, 1, 30), 24, ["28 02:30", "29 01:30", "30 01:30"]),  # 01:30 is skipped
        (london(10, 30, 1, 30), 24, ["31 01:30", "01 01:30", "02 01:30"]),  # 01:30 comes twice
        (london(3, 27, 8), 12, ["27 20:00", "28 09:00", "28 21:00"]),
    ],
)
def test_whole_days_keep_their_clock_time_and_others_go_by_elapsed_time(anchor, hours, expected):
    assert ends(Calendar(anchor, timedelta(hours=hours), LONDON), 3) == expected


def test_asking_late_does_not_move_the_next_day():
    calendar = Calendar(london(1, 1, 20), timedelta(days=2), LONDON)
    assert ends(calendar, 2, after=london(1, 3, 23, 59)) == ["05 20:00", "07 20:00"]


def test_days_off_are_passed_over():
    weekend, holiday = frozenset({5, 6}), frozenset({date(2027, 1, 4)})
    daily = Calendar(london(1, 1, 20), timedelta(days=1), LONDON, weekend, holiday)
    assert ends(daily, 2) == ["05 20:00", "06 20:00"]
    by_the_second = Calendar(london(1, 1, 20), timedelta(seconds=1), LONDON, weekend)
    assert ends(by_the_second, 1, after=london(1, 2, 0)) == ["04 00:00"]


def test_a_weekly_day_that_always_falls_on_a_day_off_never_ticks():
    assert not Calendar(london(1, 1, 20), timedelta(weeks=1), LONDON, frozenset({4})).ever_ticks
