"""The date in the world's own months. No Django and no clock, so any moment can be asked about."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from warroom.core.values import Value


class WorldDate(NamedTuple):
    year: int
    month: int  # from 1
    day: int  # which of the month's real days, from 1


class Reckoning(Value):
    """The calendar as staff set it at one moment."""

    since: datetime
    start: WorldDate  # the date at that moment
    months: tuple[str, ...]
    era: str
    days_per_month: int
    time_zone: str  # whose midnights are counted

    def real_day(self, moment: datetime) -> date:
        return moment.astimezone(ZoneInfo(self.time_zone)).date()

    def after(self, days: int) -> WorldDate:
        months, day = divmod(self.start.day - 1 + days, self.days_per_month)
        years, month = divmod(self.start.month - 1 + months, len(self.months))
        return WorldDate(self.start.year + years, month + 1, day + 1)

    def in_words(self, when: WorldDate) -> str:
        """Nothing for a time before the era."""
        words = f"{self.months[when.month - 1]}, {when.year} {self.era}".strip()
        return words if when.year >= 0 else ""


class Almanac(Value):
    """Every calendar that the world has had, so that a past date stays as it was told."""

    reckonings: tuple[Reckoning, ...] = ()  # oldest first; the first also counts backwards
    pauses: tuple[tuple[datetime, datetime | None], ...] = ()  # the last may have no end yet
    is_on: bool = False

    def reckoning_at(self, moment: datetime) -> Reckoning:
        begun = (it for it in reversed(self.reckonings) if it.since <= moment)
        return next(begun, self.reckonings[0])

    def date_at(self, moment: datetime) -> WorldDate:
        reckoning = self.reckoning_at(moment)
        start, end = sorted((reckoning.since, moment))
        days = (reckoning.real_day(end) - reckoning.real_day(start)).days
        for began, ended in self._pauses_within(start, end):
            days -= (reckoning.real_day(ended) - reckoning.real_day(began)).days
        return reckoning.after(days if moment >= reckoning.since else -days)

    def in_words(self, moment: datetime) -> str:
        """`Harvest, 298 AC`, or nothing while the calendar is off."""
        return self.reckoning_at(moment).in_words(self.date_at(moment)) if self.is_on else ""

    def next_month_at(self, moment: datetime) -> datetime:
        """If the world runs from then on."""
        reckoning = self.reckoning_at(moment)
        left = timedelta(days=reckoning.days_per_month - self.date_at(moment).day + 1)
        zone = ZoneInfo(reckoning.time_zone)
        return datetime.combine(reckoning.real_day(moment) + left, time(), zone).astimezone(UTC)

    def with_pause(self, began: datetime, ended: datetime | None) -> "Almanac":
        earlier = (it for it in self.pauses if it[0] != began)
        return self.model_copy(update={"pauses": (*earlier, (began, ended))})

    def _pauses_within(self, start: datetime, end: datetime) -> Iterator[tuple[datetime, datetime]]:
        for began, ended in self.pauses:
            first, last = max(began, start), min(ended or end, end)
            if first < last:
                yield first, last


def day_in_words(day: date) -> str:
    return f"{day.day} {day:%b %Y}"
