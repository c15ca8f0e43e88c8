"""The places that a movement passes through, and when. The caller holds the lock."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from ledgers.models import Movement, Place, Stop
from ledgers.services.sightings import tell_of_passing
from warroom.world.models import World

Way = list[tuple[Place, timedelta]]  # each place, and how far off it is


def lay_stops(movement: Movement, stops: Iterable[tuple[Place, float]]) -> None:
    """In place of any that lay ahead. Each comes with its share of the way from here."""
    movement.stops.filter(is_passed=False).delete()
    Stop.objects.bulk_create(Stop(movement=movement, place=it, share=share) for it, share in stops)


def time_stops(movement: Movement, now: datetime) -> None:
    """Spreads those ahead over the time that is left."""
    assert movement.arrives_at is not None
    start = min(now, movement.arrives_at)
    ahead = list(movement.stops.filter(is_passed=False))
    for stop in ahead:
        stop.due_at = start + (movement.arrives_at - start) * stop.share
    Stop.objects.bulk_update(ahead, ["due_at"])


def pass_stop(stop: Stop) -> None:
    stop.is_passed = True
    stop.save(update_fields=["is_passed"])
    tell_of_passing(stop)


def stops_towards(movement: Movement, goal: Place) -> list[tuple[Place, float]]:
    """From where it is now, along its own route or back along it. Any other way has none."""
    assert movement.set_out_at is not None
    assert movement.arrives_at is not None
    assert movement.destination is not None
    # While the clock holds, a march gets ahead of its stops, but no further than its end.
    now = min(World.load().marching_time, movement.arrives_at)
    for overdue in movement.stops.filter(is_passed=False, due_at__lt=now):
        pass_stop(overdue)
    ahead: Way = [(movement.destination, movement.arrives_at - now)]
    behind: Way = [(movement.origin, now - movement.set_out_at)]
    for stop in movement.stops.select_related("place"):
        assert stop.due_at is not None
        (behind if stop.is_passed else ahead).append((stop.place, abs(stop.due_at - now)))
    turns_back = goal == movement.origin != movement.destination
    for way in [behind] if turns_back else [ahead, behind]:
        if far := max((far for place, far in way if place == goal), default=None):
            return [
                (it, near / far) for it, near in sorted(way, key=lambda it: it[1]) if near < far
            ]
    return []
