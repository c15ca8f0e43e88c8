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


@contextmanager
def write_lock(*, catch_up: bool = True) -> Iterator[None]:
    """A transaction that holds the lock. It nests, and an error undoes only the inner part.

    Whatever is due comes first, each item in a transaction of its own, so the caller's failure
    cannot undo it. The caller gets the first transaction that finds nothing due.
    """
    if _held.get():
        with transaction.atomic():
            yield
        return
    run_next_due: Callable[[], bool] = import_string(settings.RUN_NEXT_DUE)
    while True:
        with _locked():
            if not (catch_up and run_next_due()):
                yield
                return


@contextmanager
def _locked() -> Iterator[None]:
    with transaction.atomic():
        World.objects.filter(pk=1).update(stamp=secrets.randbits(63))  # which also locks it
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
