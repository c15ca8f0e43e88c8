"""The write lock.

A forum writes a few times a minute, so every writer queues on one row. That rules out deadlocks
and lost updates, and gives the journal a single order.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.conf import settings
from django.db import connection, models, transaction
from django.utils.module_loading import import_string

from warroom.world.models import World

_held = ContextVar("write_lock_held", default=False)
_LOW_BITS = 31  # of the stamp


@contextmanager
def write_lock(*, catch_up: bool = True, is_routine: bool = False) -> Iterator[None]:
    """A transaction that holds the lock. It nests, and an error undoes only the inner part.

    Whatever is due comes first, each item in a transaction of its own, so the caller's failure
    cannot undo it. The caller gets the first transaction that finds nothing due.
    One that `is_routine` makes a new stamp like any other, but does not move `last_change`.
    """
    if _held.get():
        with transaction.atomic():
            yield
        return
    run_next_due: Callable[[], bool] = import_string(settings.RUN_NEXT_DUE)
    while True:
        with _locked(is_routine):
            if not (catch_up and run_next_due()):
                yield
                return
        is_routine = False


@contextmanager
def _locked(is_routine: bool) -> Iterator[None]:
    low_bits_anew = models.F("stamp").bitand(-(2**_LOW_BITS)) + secrets.randbits(_LOW_BITS)
    with transaction.atomic():
        stamp = low_bits_anew if is_routine else secrets.randbits(63)
        World.objects.filter(pk=1).update(stamp=stamp)  # which also locks it
        token = _held.set(True)
        try:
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


def last_change() -> int:
    """The part of the stamp that the clock's heartbeat leaves alone."""
    return current_stamp() >> _LOW_BITS
