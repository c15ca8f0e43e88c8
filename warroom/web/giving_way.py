"""Seconds of plain Python in a web thread, without holding up the other threads."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

# A write gives up the GIL at each query and row, and may wait this long for it. 5 ms is usual.
_SWITCH_SECONDS = 0.0001

_counting = Lock()
_under_way = 0
_usual_switch = sys.getswitchinterval()


@contextmanager
def giving_way() -> Iterator[None]:
    """The collector rests too: it would stop every thread, to go through rows that are in use."""
    _count(+1)
    try:
        yield
    finally:
        _count(-1)


def _count(change: int) -> None:
    global _under_way
    with _counting:
        _under_way += change
        sys.setswitchinterval(_SWITCH_SECONDS if _under_way else _usual_switch)
        (gc.disable if _under_way else gc.enable)()
