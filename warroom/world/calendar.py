"""When game days end. No Django and no clock, so any moment can be asked about."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

_WHOLE_DAY, _INSTANT = timedelta(days=1), timedelta(microseconds=1)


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
            end = self._end_after(max(end, midnight - _INSTANT))
        return end

    def end_of_this_day(self, now: datetime, due: datetime) -> datetime:
        """`due`, or the earlier end that a day off has put off until then."""
        end = self._end_after(now)
        is_put_off = end < due and self._is_off(end.astimezone(self.zone).date())
        return end if is_put_off or due <= now else due

    def anchor_for(
        self, day_length: timedelta, clock_time: time, zone: ZoneInfo, now: datetime, end: datetime
    ) -> datetime:
        """For new settings, so that the day which was to `end` then is not cut short."""
        end = end.astimezone(self.zone)
        if day_length != self.day_length:
            end -= max(self.day_length - day_length, timedelta())
            return _first_after(max(now, end - _WHOLE_DAY), clock_time, zone)
        if (clock_time, zone) == (self.clock_time, self.zone):
            return self.anchor
        if day_length % _WHOLE_DAY or day_length == _WHOLE_DAY:
            return _first_after(end - _WHOLE_DAY / 2, clock_time, zone)
        # A longer day keeps its date, and so a week keeps its weekday.
        same_date = datetime.combine(end.date(), clock_time, zone)
        return same_date if _exists(same_date) else same_date + day_length

    def in_place_of(self, end: datetime, now: datetime) -> datetime:
        """When a day ends that was to `end` under another calendar, with days of this length."""
        nearest = self._end_after(end - self.day_length / 2)
        if nearest <= now:
            nearest = min(_first_after(now, self.clock_time, self.zone), self._end_after(now))
        is_off = self._is_off(nearest.astimezone(self.zone).date())
        return self.next_after(nearest) if is_off else nearest.astimezone(UTC)

    @property
    def clock_time(self) -> time:
        return self.anchor.astimezone(self.zone).time()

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


def _first_after(moment: datetime, clock_time: time, zone: ZoneInfo) -> datetime:
    today = moment.astimezone(zone).date()
    times = (datetime.combine(today + timedelta(days), clock_time, zone) for days in range(3))
    return next(it for it in times if it > moment and _exists(it))


def _exists(moment: datetime) -> bool:
    """An anchor in the hour that summer time skips would be an hour out for ever."""
    return moment.astimezone(UTC).astimezone(moment.tzinfo).time() == moment.time()
