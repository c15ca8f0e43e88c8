"""The real days that a chronicle covers."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from django.utils import timezone

from warroom.core.errors import Refusal
from warroom.world.dates import day_in_words
from warroom.world.models import World

USUAL_DAYS, MAX_DAYS = 7, 366
FIRST_DAY, LAST_DAY = date(2000, 1, 1), date(2200, 12, 31)
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Span:
    since: date
    until: date  # which is in it
    time_zone: str
    not_before: datetime | None = None  # a later start than its first day's

    @classmethod
    def asked(cls, world: World, since: date | None = None, until: date | None = None) -> Self:
        """It ends today, and is a week long, unless the reader says otherwise."""
        for field, day in (("since", since), ("until", until)):
            if day and not FIRST_DAY <= day <= LAST_DAY:
                message = f"Give a real date, in the years {FIRST_DAY.year} to {LAST_DAY.year}."
                raise Refusal("invalid", message, field=field)
        until = until or max(world.real_day(timezone.now()), since or FIRST_DAY)
        span = cls(since or until - _DAY * (USUAL_DAYS - 1), until, world.time_zone)
        if span.days < 1:
            raise Refusal("invalid", "The last day comes before the first.", field="until")
        if span.days > MAX_DAYS:
            message = f"That is {span.days:,} days. Ask for at most {MAX_DAYS} at a time."
            raise Refusal("invalid", message, field="since")
        return span

    def __str__(self) -> str:
        return " to ".join(dict.fromkeys(map(day_in_words, (self.since, self.until))))

    @property
    def days(self) -> int:
        return (self.until - self.since).days + 1

    @property
    def start(self) -> datetime:
        return self.not_before or datetime.combine(self.since, time(), ZoneInfo(self.time_zone))

    @property
    def end(self) -> datetime:
        """The first moment after it."""
        return datetime.combine(self.until + _DAY, time(), ZoneInfo(self.time_zone))

    @property
    def query(self) -> str:
        return f"?since={self.since}&until={self.until}"

    @property
    def earlier(self) -> "Span | None":
        return self._moved(-self.days)

    @property
    def later(self) -> "Span | None":
        return self._moved(self.days) if self.end <= timezone.now() else None

    def _moved(self, days: int) -> "Span | None":
        moved = Span(self.since + _DAY * days, self.until + _DAY * days, self.time_zone)
        return moved if moved.since >= FIRST_DAY and moved.until <= LAST_DAY else None
