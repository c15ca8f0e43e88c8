"""Staff's controls over the clock."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.urls import reverse
from django.utils import timezone

from ledgers.models import Movement
from ledgers.services.clock import catch_up, end_world_day
from ledgers.services.journal import require_clock_not_held
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.errors import Refusal
from warroom.words import duration
from warroom.world.lock import write_lock
from warroom.world.models import LATE_AFTER, World
from warroom.world.services import record_staff_action

SHORTEST_DAY, LONGEST_DAY = timedelta(seconds=1), timedelta(days=60)


@write_lock()
def set_clock(
    *,
    actor: Member,
    day_length: timedelta,
    reason: str,
    time_zone: str = "UTC",
    day_ends_at: time = time(),
    weekdays_off: Iterable[int] = (),
    dates_off: Iterable[date] = (),
    hold_after: timedelta = timedelta(days=2),
) -> None:
    require_staff(actor)
    require_clock_not_held()
    if not SHORTEST_DAY <= day_length <= LONGEST_DAY:
        raise Refusal("bad_day", "A day lasts from 1 second to 60 days.", field="day_length")
    if hold_after < LATE_AFTER:
        message = f"An outage must be {duration(LATE_AFTER)} or more to be noticed."
        raise Refusal("bad_outage", message, field="hold_after")
    world, now, zone = World.load(), timezone.now(), ZoneInfo(time_zone)
    if (day_length, time_zone, day_ends_at) != (
        world.day_length,
        world.time_zone,
        world.day_ends_at,
    ):
        world.anchor = _first_after(now, day_ends_at, zone)
    world.day_length, world.time_zone, world.hold_after = day_length, time_zone, hold_after
    world.weekdays_off = sorted(set(weekdays_off))
    world.dates_off = sorted({day.isoformat() for day in dates_off})
    if not world.calendar.ever_ticks:
        message = "Every day would end on a day off. To stop the clock, pause the world."
        raise Refusal("no_days", message, field="weekdays_off")
    world.next_day_at, world.attended_at = world.calendar.next_after(now), now
    world.save()
    _record(actor, f"Set the clock: a day lasts {duration(day_length)}, in {time_zone}", reason)


@write_lock()
def pause_world(*, actor: Member, reason: str) -> None:
    require_staff(actor)
    require_clock_not_held()
    if World.load().paused_at:
        raise Refusal.stale("The world is already paused.")
    World.objects.update(paused_at=timezone.now())
    _record(actor, "Paused the world", reason)


@write_lock()
def resume_world(*, actor: Member) -> None:
    """Days that fell in the pause are not counted, and it delays every force on its way."""
    require_staff(actor)
    world, now = World.load(), timezone.now()
    if world.paused_at is None:
        raise Refusal.stale("The world is not paused.")
    for movement in Movement.objects.filter(state=Movement.State.ACCEPTED):
        assert movement.arrives_at is not None
        assert movement.set_out_at is not None
        movement.arrives_at += now - max(world.paused_at, movement.set_out_at)
        movement.save()
    World.objects.update(
        paused_at=None, attended_at=now, next_day_at=world.calendar.next_after(now)
    )
    _record(actor, "Let the world run again")


@write_lock()
def advance_day(*, actor: Member, day: int, reason: str) -> None:
    """An extra day, which leaves the schedule alone. `day` is the count that staff saw."""
    require_staff(actor)
    require_clock_not_held()
    if day != World.load().day:
        raise Refusal.stale(f"Day {day + 1} has already ended. No further day was counted.")
    _record(actor, f"Ended day {day + 1} by hand", reason)
    end_world_day(timezone.now())


@write_lock()
def release_clock(*, actor: Member, run_missed_days: bool) -> None:
    """After a long outage, the missed days are run in order or skipped."""
    require_staff(actor)
    world, now = World.load(), timezone.now()
    if not world.is_held:
        raise Refusal.stale("The clock is not holding.")
    World.objects.update(attended_at=now)
    if not run_missed_days:
        World.objects.update(next_day_at=world.calendar.next_after(now))
    _record(actor, f"{'Caught up' if run_missed_days else 'Skipped'} the days that were missed")
    catch_up()


def _first_after(moment: datetime, clock_time: time, zone: ZoneInfo) -> datetime:
    """The anchor must be a time that exists, or its clock time would be an hour out for ever."""
    today = moment.astimezone(zone).date()
    times = (datetime.combine(today + timedelta(days), clock_time, zone) for days in range(3))
    utc = ZoneInfo("UTC")
    return next(
        it
        for it in times
        if it > moment and it.astimezone(utc).astimezone(zone).time() == clock_time
    )


def _record(actor: Member, summary: str, reason: str = "") -> None:
    record_staff_action(actor, summary, reason=reason, url=reverse("clock"))
