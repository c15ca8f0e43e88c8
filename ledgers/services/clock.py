"""Work that falls due with time. The due times live in the database; a sweep only looks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from django.urls import reverse
from django.utils import timezone

from ledgers.listener import listener
from ledgers.models import Movement, Stop
from ledgers.services.days import begin_day, finish_day
from ledgers.services.days.castles import retry_the_failed
from ledgers.services.movements import land
from ledgers.services.stops import pass_stop
from warroom.notices.services import notify_staff
from warroom.world.lock import write_lock
from warroom.world.models import World

_HEARTBEAT = timedelta(seconds=30)


@dataclass(frozen=True)
class Due:
    at: datetime
    run: Callable[[], None]  # under the lock; afterwards this must no longer be due


def sweep() -> None:
    """Commits one due thing at a time, so that a worker which dies loses at most that one."""
    while _next_due(World.load()):
        with write_lock(catch_up=False):
            run_next_due()
    last_ran_at = World.load().last_ran_at
    if last_ran_at is None or timezone.now() - last_ran_at >= _HEARTBEAT:
        with write_lock(is_routine=True):
            _beat()


def run_next_due() -> bool:
    """Whether anything was due. `write_lock` calls this until nothing is."""
    if due := _next_due(World.load()):
        due.run()
    return due is not None


def catch_up() -> None:
    """For a service that holds the lock, and has itself made things fall due."""
    while run_next_due():
        pass


def run_marches_until(moment: datetime) -> None:
    """Even in a pause."""
    while due := _earliest([_next_stop(moment), _next_arrival(moment)]):
        due.run()


def end_world_day(due_at: datetime) -> None:
    """Whole, however large the realm."""
    finish_day()
    begin_day(due_at)
    finish_day()


def _next_due(world: World) -> Due | None:
    """Each source gives the first of its own that is due by now. A tie goes to the first listed."""
    if world.stopped_at:
        return None
    now = timezone.now()
    return _earliest([_next_stop(now), _next_arrival(now), _next_day(world, now)])


def _earliest(found: Iterable[Due | None]) -> Due | None:
    return min(filter(None, found), key=lambda it: it.at, default=None)


def _next_stop(by: datetime) -> Due | None:
    ahead = Stop.objects.filter(is_passed=False, movement__state=Movement.State.ACCEPTED)
    stop = ahead.filter(due_at__lte=by).order_by("due_at", "id").first()
    return Due(stop.due_at, partial(pass_stop, stop)) if stop and stop.due_at else None


def _next_arrival(by: datetime) -> Due | None:
    arrivals = Movement.objects.filter(state=Movement.State.ACCEPTED, arrives_at__lte=by)
    it = arrivals.order_by("arrives_at", "id").first()
    return Due(it.arrives_at, partial(land, it)) if it and it.arrives_at else None


def _next_day(world: World, by: datetime) -> Due | None:
    def end() -> None:
        World.objects.update(next_day_at=world.calendar.next_after(world.next_day_at))
        end_world_day(world.next_day_at)

    return Due(world.next_day_at, end) if world.next_day_at <= by else None


def _beat() -> None:
    """Notes that the clock is alive, and tries again any castle whose day failed."""
    world, now = World.load(), timezone.now()
    if world.last_ran_at and world.is_late:
        world.note_stoppage(world.last_ran_at)
    World.objects.update(last_ran_at=now)
    listener().clock_beat()
    if world.is_held:
        if world.last_ran_at is None or world.last_ran_at <= world.attended_at:
            news = "The clock was down for a long time, and now holds. Catch up, or skip?"
            notify_staff(news, reverse("clock"))
        return
    World.objects.update(attended_at=now)
    retry_the_failed()
