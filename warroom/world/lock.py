"""The write lock.

A forum writes a few times a minute, so every writer queues on one row. That rules out deadlocks
and lost updates, and gives the journal a single order.
"""

import secrets
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from itertools import count
from typing import Any

from django.conf import settings
from django.db import connection, models, transaction
from django.utils.module_loading import import_string

from warroom.world.models import World
from warroom.world.queueing import TRY_EVERY

Tables = Collection[type[models.Model]]

_held = ContextVar("write_lock_held", default=False)
_is_behind = ContextVar("world_is_behind", default=False)
_slicing = threading.Lock()  # or two threads' slices would fill each other's gaps


@contextmanager
def write_lock(*, catch_up: bool = True, routine: Tables | None = None) -> Iterator[None]:
    """A transaction that holds the lock. It nests, and an error undoes only the inner part.

    A little due work comes first, each item in a transaction of its own, so the caller's failure
    cannot undo it. More is left to the beat, and the caller may then find the world `is_behind`.
    A heartbeat keeps the stamp if it only updates the tables of its `routine`.
    """
    if _held.get():
        with transaction.atomic():
            yield
        return
    help_the_clock: Callable[[World, int], bool] = import_string(settings.HELP_THE_CLOCK)
    for steps_taken in count():
        with _locked(routine):
            world = World.load() if catch_up else None
            if not (world and help_the_clock(world, steps_taken)):
                token = _is_behind.set(bool(world and world.is_catching_up))
                try:
                    yield
                finally:
                    _is_behind.reset(token)
                return


def is_behind() -> bool:
    """Whether the holder of the lock was let in while the clock is catching up."""
    return _is_behind.get()


@contextmanager
def one_slice(*, routine: Tables | None = None) -> Iterator[None]:
    """The lock, for one short part of long work. A writer who waits goes before the next part."""
    with nullcontext() if _held.get() else _slicing:
        with write_lock(catch_up=False, routine=routine):
            yield
        time.sleep(1.5 * TRY_EVERY)


@contextmanager
def _locked(routine: Tables | None) -> Iterator[None]:
    with transaction.atomic():
        _stamp(None if routine is None else models.F("stamp"))  # which also locks the row
        token = _held.set(True)
        try:
            with nullcontext() if routine is None else _stamped_if_changed(routine):
                yield
        finally:
            _held.reset(token)


def _stamp(stamp: models.F | None = None) -> None:
    World.objects.filter(pk=1).update(stamp=stamp or secrets.randbits(63))


@contextmanager
def _stamped_if_changed(routine: Tables) -> Iterator[None]:
    updates = (f'UPDATE "{it._meta.db_table}"' for it in routine)
    harmless = ("SELECT", "SAVEPOINT", "RELEASE", *updates)
    has_changed = False

    def watch(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
        nonlocal has_changed
        result = execute(sql, params, many, context)
        met_no_row = sql.startswith(("UPDATE", "DELETE")) and context["cursor"].rowcount == 0
        has_changed |= not (met_no_row or sql.startswith(harmless))
        return result

    with connection.execute_wrapper(watch):
        yield
    if has_changed:
        _stamp()


def reread(*rows: models.Model | None) -> None:
    """Rows that were loaded before the lock was taken may have changed since."""
    for row in filter(None, rows):
        row.refresh_from_db()


def current_stamp() -> int:
    """In SQL, since building the query would take longer than the rest of a cached answer."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT stamp FROM {World._meta.db_table}")
        return int(cursor.fetchone()[0])
