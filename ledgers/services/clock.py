"""Work that falls due with time. The due times live in the database; a sweep only looks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import DateTimeField, QuerySet
from django.urls import reverse
from django.utils import timezone

from ledgers.listener import listener
from ledgers.models import Movement, Stop
from ledgers.services.days import begin_day, continue_day, finish_day, work_of_a_day
from ledgers.services.days.castles import retry_the_failed
from ledgers.services.movements import land
from ledgers.services.stops import pass_stop
from warroom.notices.services import notify_staff
from warroom.world.lock import one_slice, write_lock
from warroom.world.models import BEHIND_AFTER, World
from warroom.world.prepared import Prepared

_HEARTBEAT = timedelta(seconds=30)
_STEPS_FOR_A_DEAD_BEAT = 2
_QUICK, _A_MARCH = 1_000, 50  # as `work_of_a_day` counts


@dataclass(frozen=True)
class Due:
    at: datetime
    run: Callable[[], object]  # under the lock; it must get on, so as not to be due for ever


def sweep() -> None:
    """Commits one step at a time, so that a worker which dies loses at most that one."""
    world = World.load()
    is_time_to_beat = _is_silent_for(world, _HEARTBEAT)
    while _next_due(world):
        with one_slice():
            if _is_silent_for(world, _HEARTBEAT):
                _note_life()
            run_next_due()
        world = World.load()
    if is_time_to_beat or _is_silent_for(world, _HEARTBEAT):
        with write_lock(routine=[World]):
            _beat()
        listener().clock_beat()


def run_next_due() -> bool:
    """Whether anything was due."""
    if due := _next_due(World.load()):
        due.run()
    return due is not None


def help_the_clock(world: World, steps_taken: int) -> bool:
    """Whether a writer has just run a step. `write_lock` calls this until it runs none.

    A writer runs what is due only if that is quick, or a few steps if the beat has stopped.
    """
    if not (due := _next_due(world)):
        return False
    is_beat_dead = _is_silent_for(world, BEHIND_AFTER)
    if world.behind_since and not is_beat_dead and world.is_catching_up:
        return False
    if (is_beat_dead and steps_taken < _STEPS_FOR_A_DEAD_BEAT) or _is_quick(world):
        due.run()
        return True
    return False


def catch_up() -> None:
    """For a service that holds the lock, and has itself made things fall due.

    Unless that is quick, it is left to the beat.
    """
    if _is_quick(World.load()):
        while run_next_due():
            pass


def end_extra_day() -> None:
    """Unless it is quick, the caller works through it after its own transaction, in slices."""
    begin_day(timezone.now())
    if work_of_a_day() <= _QUICK:
        finish_day()
    else:
        transaction.on_commit(partial(_work_through, World.load().day))


def run_marches_until(moment: datetime) -> None:
    """Even in a pause."""
    while due := _earliest([_next_stop(moment), _next_arrival(moment)]):
        due.run()


def end_world_day(due_at: datetime) -> None:
    """Whole, however large the realm."""
    finish_day()
    begin_day(due_at)
    finish_day()


def _work_through(day: int) -> None:
    is_left = True
    while is_left:
        with one_slice():
            world = World.load()
            is_left = world.day == day and continue_day(world)


def _is_quick(world: World) -> bool:
    """Whether all that is due is."""
    now, days = timezone.now(), int(bool(world.unfinished_day))
    if world.stopped_at:
        return days * work_of_a_day() <= _QUICK
    if world.next_day_at <= now:
        days += 1 + (now - world.next_day_at) // world.day_length
    marching = _stops_due(now).count() + _arrivals_due(now).count()
    return (days and days * work_of_a_day()) + marching * _A_MARCH <= _QUICK


def _is_silent_for(world: World, span: timedelta) -> bool:
    return world.last_ran_at is None or timezone.now() - world.last_ran_at >= span


def _next_due(world: World) -> Due | None:
    """Each source gives the first of its own that is due by now. A tie goes to the first listed."""
    now = timezone.now()
    if world.unfinished_day and not world.is_held:  # even in a pause
        return Due(now, partial(continue_day, world))
    if world.stopped_at:
        return None
    marches = [_next_stop(now), _next_arrival(now)] if _A_MARCH_DUE.first_row(now) else []
    return _earliest([*marches, _next_day(world, now)])


def _earliest(found: Iterable[Due | None]) -> Due | None:
    return min(filter(None, found), key=lambda it: it.at, default=None)


def _stops_due(by: datetime) -> QuerySet[Stop]:
    ahead = Stop.objects.filter(is_passed=False, movement__state=Movement.State.ACCEPTED)
    return ahead.filter(due_at__lte=by)


def _arrivals_due(by: datetime) -> QuerySet[Movement]:
    return Movement.objects.filter(state=Movement.State.ACCEPTED, arrives_at__lte=by)


def _a_march_due(by: datetime) -> QuerySet[Any, Any]:
    stops, arrivals = (due(by).order_by().values("pk") for due in (_stops_due, _arrivals_due))
    return stops.union(arrivals, all=True)[:1]


_A_MARCH_DUE = Prepared(_a_march_due, DateTimeField())  # every writer asks


def _next_stop(by: datetime) -> Due | None:
    stop = _stops_due(by).order_by("due_at", "id").first()
    return Due(stop.due_at, partial(pass_stop, stop)) if stop and stop.due_at else None


def _next_arrival(by: datetime) -> Due | None:
    it = _arrivals_due(by).order_by("arrives_at", "id").first()
    return Due(it.arrives_at, partial(land, it)) if it and it.arrives_at else None


def _next_day(world: World, by: datetime) -> Due | None:
    due_at = world.next_day_at

    def begin() -> None:
        behind_since = (world.behind_since or due_at) if world.is_overdue else None
        World.objects.update(
            next_day_at=world.calendar.next_after(due_at), behind_since=behind_since
        )
        begin_day(due_at)
        continue_day(World.load())

    return Due(due_at, begin) if due_at <= by else None


def _note_life() -> None:
    world = World.load()
    if world.last_ran_at and world.is_late:
        world.note_stoppage(world.last_ran_at)
    World.objects.update(last_ran_at=timezone.now())


def _beat() -> None:
    """Notes that the clock is alive, and tries again any castle whose day failed."""
    world, now = World.load(), timezone.now()
    _note_life()
    if world.is_held:
        if world.last_ran_at is None or world.last_ran_at <= world.attended_at:
            news = "The clock was down for a long time, and now holds. Catch up, or skip?"
            notify_staff(news, reverse("clock"))
        return
    World.objects.update(attended_at=now)
    if not (world.unfinished_day or world.is_overdue):
        World.objects.update(behind_since=None)
        retry_the_failed()
