"""The write lock.

A forum writes a few times a minute, so every writer queues on one row. That rules out deadlocks
and lost updates, and gives the journal a single order.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection, models, transaction
from django.dispatch import Signal

from warroom.world.models import World

# Sent once the lock is held, so that work which is due happens before anything newer.
catching_up = Signal()

_held = ContextVar("write_lock_held", default=False)


@contextmanager
def write_lock(*, catch_up: bool = True) -> Iterator[None]:
    """A transaction that holds the lock. It nests, and an error undoes only the inner part."""
    with transaction.atomic():
        if _held.get():
            yield
            return
        World.objects.filter(pk=1).update(stamp=secrets.randbits(63))  # which also locks it
        token = _held.set(True)
        try:
            if catch_up:
                catching_up.send(World)
            yield
        finally:
            _held.reset(token)


def reread(*rows: models.Model | None) -> None:
    """Rows that were loaded before the lock was taken may have changed since."""
    for row in filter(None, rows):
        row.refresh_from_db()


def current_stamp() -> int:
    """In SQL, since building the query would take longer than the rest of a cached answer."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT stamp FROM {World._meta.db_table}")
        return int(cursor.fetchone()[0])
