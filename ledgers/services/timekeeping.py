"""Staff's controls over the clock."""

from collections.abc import Iterable
from datetime import date, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from ledgers.models import Movement, Stop
from ledgers.services.clock import catch_up, end_extra_day, run_marches_until
from ledgers.services.days import finish_day
from ledgers.services.journal import require_clock_not_held
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.words import duration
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
    world = plan_clock(day_length, time_zone, day_ends_at, weekdays_off, dates_off, hold_after)
    world.save()
    _record(actor, f"Set the clock: a day lasts {duration(day_length)}, in {time_zone}", reason)


def plan_clock(
    day_length: timedelta,
    time_zone: str,
    day_ends_at: time,
    weekdays_off: Iterable[int],
    dates_off: Iterable[date],
    hold_after: timedelta,
) -> World:
    """The world as these settings would leave it, unsaved."""
    require_clock_not_held()
    if not SHORTEST_DAY <= day_length <= LONGEST_DAY:
        raise Refusal("bad_day", "A day lasts from 1 second to 60 days.", field="day_length")
    if hold_after < LATE_AFTER:
        message = f"An outage must be {duration(LATE_AFTER)} or more to be noticed."
        raise Refusal("bad_outage", message, field="hold_after")
    world, now = World.load(), timezone.now()
    old = world.calendar
    end = old.end_of_this_day(now, world.next_day_at)
    world.anchor = old.anchor_for(day_length, day_ends_at, ZoneInfo(time_zone), now, end)
    world.day_length, world.time_zone, world.hold_after = day_length, time_zone, hold_after
    world.weekdays_off = sorted(set(weekdays_off))
    world.dates_off = sorted({day.isoformat() for day in dates_off})
    new = world.calendar
    if not new.ever_ticks:
        message = "Every day would end on a day off. To stop the clock, pause the world."
        raise Refusal("no_days", message, field="weekdays_off")
    is_as_long = day_length == old.day_length
    world.next_day_at = new.in_place_of(end, now) if is_as_long else new.next_after(now)
    world.attended_at = now
    return world


@write_lock()
def pause_world(*, actor: Member, reason: str) -> None:
    """It also stops a catch-up, or a realm too large for its day could never be put right."""
    require_staff(actor)
    world = World.load()
    if world.is_held:
        require_clock_not_held()
    if world.paused_at:
        raise Refusal.stale("The world is already paused.")
    World.objects.update(paused_at=timezone.now())
    skipping = ", and skipped the days not yet caught up" * world.is_overdue
    _record(actor, f"Paused the world{skipping}", reason)


@write_lock()
def resume_world(*, actor: Member) -> None:
    """Days that fell in the pause are not counted, and it delays every force on its way."""
    require_staff(actor)
    world, now = World.load(), timezone.now()
    if world.paused_at is None:
        raise Refusal.stale("The world is not paused.")
    _shift_marches(now - world.paused_at)
    world.note_stoppage(world.paused_at)
    due = world.next_day_at if world.next_day_at > now else world.calendar.next_after(now)
    World.objects.update(paused_at=None, attended_at=now, next_day_at=due)
    _record(actor, "Let the world run again")
    catch_up()


@write_lock()
def advance_day(*, actor: Member, day: int, reason: str) -> None:
    """An extra day, for marches too. The schedule stays. `day` is the count that staff saw."""
    require_staff(actor)
    require_clock_not_held()
    world = World.load()
    if day != world.day:
        raise Refusal.stale(f"This is day {world.day + 1}, and not {day + 1}. No day was counted.")
    finish_day()
    _record(actor, f"Ended day {day + 1} by hand", reason)
    _shift_marches(-world.day_length)
    Movement.objects.filter(was_due_at__lte=world.marching_time).update(was_due_at=None)
    until = world.marching_time
    due = Movement.objects.filter(state=Movement.State.ACCEPTED, arrives_at__lte=until)
    landing = list(due.values_list("pk", flat=True))
    run_marches_until(until)
    Movement.objects.filter(pk__in=landing).update(arrives_at=timezone.now())
    end_extra_day()


@write_lock()
def release_clock(*, actor: Member, run_missed_days: bool) -> None:
    """After a long outage, the missed days are run in order or skipped."""
    require_staff(actor)
    world, now = World.load(), timezone.now()
    if not world.is_held:
        raise Refusal.stale("The clock is not holding.")
    world.note_stoppage(world.attended_at)
    World.objects.update(attended_at=now)
    if not run_missed_days:
        World.objects.update(next_day_at=world.calendar.next_after(now))
    _record(actor, f"{'Caught up' if run_missed_days else 'Skipped'} the days that were missed")
    catch_up()


def _shift_marches(by: timedelta) -> None:
    """Those on their way, and those that would be if a battle had not brought them in."""
    set_out_at = F("set_out_at") + by
    on_the_way = Movement.objects.filter(state=Movement.State.ACCEPTED)
    hurried = Movement.objects.filter(was_due_at__gte=World.load().marching_time)
    Stop.objects.filter(movement__in=on_the_way | hurried).update(due_at=F("due_at") + by)
    on_the_way.update(set_out_at=set_out_at, arrives_at=F("arrives_at") + by)
    hurried.update(set_out_at=set_out_at, was_due_at=F("was_due_at") + by)


def _record(actor: Member, summary: str, reason: str = "") -> None:
    record_staff_action(actor, summary, reason=reason, url=reverse("clock"))
