"""When game days end. No Django and no clock, so any moment can be asked about."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

_WHOLE_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Calendar:
    """Every day's end is counted from `anchor`, never from the last one, so nothing drifts."""

    anchor: datetime  # the end of some day, past or to come
    day_length: timedelta
    zone: ZoneInfo
    weekdays_off: frozenset[int] = frozenset()  # Monday is 0
    dates_off: frozenset[date] = frozenset()

    def next_after(self, moment: datetime) -> datetime:
        """The first end of a day after `moment` that is not on a day off."""
        end = self._end_after(moment)
        while self._is_off(local_date := end.astimezone(self.zone).date()):
            midnight = datetime.combine(local_date + _WHOLE_DAY, time(), self.zone).astimezone(UTC)
            end = self._end_after(max(end, midnight - timedelta(microseconds=1)))
        return end

    @property
    def ever_ticks(self) -> bool:
        """Whether the weekdays off leave any day to count."""
        if self.day_length < _WHOLE_DAY:
            return len(self.weekdays_off) < 7
        weekdays = {self._end(number).astimezone(self.zone).weekday() for number in range(7 * 24)}
        return bool(weekdays - self.weekdays_off)

    def _is_off(self, day: date) -> bool:
        return day.weekday() in self.weekdays_off or day in self.dates_off

    def _end_after(self, moment: datetime) -> datetime:
        # Summer time moves a whole day's end by an hour or so, hence one step back to start with.
        number = (moment.astimezone(UTC) - self.anchor.astimezone(UTC)) // self.day_length - 1
        while self._end(number) <= moment:
            number += 1
        return self._end(number)

    def _end(self, number: int) -> datetime:
        # Adding to a zoned time keeps its clock time. Adding to UTC goes by elapsed time.
        zone = UTC if self.day_length % _WHOLE_DAY else self.zone
        return (self.anchor.astimezone(zone) + number * self.day_length).astimezone(UTC)
