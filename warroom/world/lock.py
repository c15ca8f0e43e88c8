"""The write lock.

A forum writes a few times a minute, so every writer queues on one row. That rules out deadlocks
and lost updates, and gives the journal a single order.
"""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from itertools import count

from django.conf import settings
from django.db import connection, models, transaction
from django.utils.module_loading import import_string

from warroom.world.models import World
from warroom.world.queueing import TRY_EVERY

_held = ContextVar("write_lock_held", default=False)
_is_behind = ContextVar("world_is_behind", default=False)
_slicing = threading.Lock()  # or two threads' slices would fill each other's gaps
_LOW_BITS = 31  # of the stamp


@contextmanager
def write_lock(*, catch_up: bool = True, is_routine: bool = False) -> Iterator[None]:
    """A transaction that holds the lock. It nests, and an error undoes only the inner part.

    A little due work comes first, each item in a transaction of its own, so the caller's failure
    cannot undo it. More is left to the beat, and the caller may then find the world `is_behind`.
    One that `is_routine` makes a new stamp like any other, but does not move `last_change`.
    """
    if _held.get():
        with transaction.atomic():
            yield
        return
    help_the_clock: Callable[[World, int], bool] = import_string(settings.HELP_THE_CLOCK)
    for steps_taken in count():
        with _locked(is_routine and not steps_taken):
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
def one_slice(*, is_routine: bool = False) -> Iterator[None]:
    """The lock, for one short part of long work. A writer who waits goes before the next part."""
    with nullcontext() if _held.get() else _slicing:
        with write_lock(catch_up=False, is_routine=is_routine):
            yield
        time.sleep(1.5 * TRY_EVERY)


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
