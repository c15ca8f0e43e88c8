"""Work that falls due with time. The due times live in the database; a sweep only looks."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from ledgers.models import Movement
from ledgers.services.movements import land
from warroom.world.lock import write_lock


def sweep() -> None:
    if _due_arrivals().exists():
        with write_lock():
            pass  # taking the lock is what catches up


def catch_up(**signal: Any) -> None:
    """Runs whenever the write lock is taken, so that no service sees a world that is behind."""
    for movement in _due_arrivals():
        land(movement)


def _due_arrivals() -> QuerySet[Movement]:
    due = Movement.objects.filter(state=Movement.State.ACCEPTED, arrives_at__lte=timezone.now())
    return due.order_by("arrives_at", "id")
