"""Work that falls due with time. The due times live in the database; a sweep only looks."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from ledgers.listener import listener
from ledgers.models import Castle, Day, House, Movement, Stop
from ledgers.services.days import end_day
from ledgers.services.dues import collect_dues, tax_late_yield
from ledgers.services.footprints import leave_footprints
from ledgers.services.injuries import tell_of_healing
from ledgers.services.levies import recover
from ledgers.services.movements import land
from ledgers.services.stops import pass_stop
from warroom.notices.services import notify_staff
from warroom.world.lock import write_lock
from warroom.world.models import World

_HEARTBEAT = timedelta(seconds=30)

logger = logging.getLogger(__name__)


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
    world = World.load()
    World.objects.update(day=world.day + 1, attended_at=timezone.now())
    day = Day.objects.create(number=world.day + 1, due_at=due_at)
    harvest: dict[int, int] = {}
    # A blockade's day can change other castles, so those are read afresh, and last.
    for castle in _castles().filter(blockade=None):
        _bring_up_to(castle, day, world, harvest)
    for pk in Castle.objects.filter(last_day__lt=day.number, blockade__isnull=False).values("pk"):
        _bring_up_to(_castles().get(**pk), day, world, harvest)
    collect_dues(day, harvest)
    for house in House.objects.exclude(levy_cap=None).select_related("seat__garrison"):
        recover(house, day, world.rulings)
    tell_of_healing(day.number)
    leave_footprints(day)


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
    for castle in _castles().filter(last_day__lt=world.day):
        _bring_up_to(castle, Day.objects.get(number=world.day), world)


def _castles() -> QuerySet[Castle]:
    castles = Castle.objects.select_related("garrison__house", "blockade")
    return castles.prefetch_related("garrison__stocks__of_house").order_by("pk")


def _bring_up_to(
    castle: Castle, today: Day, world: World, harvest: dict[int, int] | None = None
) -> None:
    """A castle that fails stays behind, with its fault noted, and stops no other.

    Today's gold goes into `harvest`, by garrison, while the day's taxes are still to come.
    """
    missed = Day.objects.filter(number__gt=castle.last_day, number__lt=today.number)
    for day in (
        [*missed.order_by("number"), today] if castle.last_day + 1 < today.number else [today]
    ):
        try:
            with transaction.atomic():
                gold = end_day(castle, day, world.rulings)
                if harvest is not None and day == today:
                    harvest[castle.garrison_id] = gold
                else:
                    tax_late_yield(castle, day, gold)
        except Exception as error:
            logger.exception("Day %s failed at castle %s", day.number, castle.pk)
            if not castle.fault:
                notify_staff(f"Day {day.number} failed at {castle}.", reverse("clock"))
            Castle.objects.filter(pk=castle.pk).update(fault=type(error).__name__)
            return
        if day != today:
            castle = _castles().get(pk=castle.pk)
