"""Plain Python in one web thread, without holding up the others."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

# A write gives up the GIL at each query and row, and may wait this long for it. Python says 5 ms.
_SWITCH_SECONDS, _USUAL_SWITCH_SECONDS = 0.0001, 0.001

_counting = Lock()
_under_way = 0


def settle_in() -> None:
    """For a server that has loaded, so that no page being drawn holds a turn up for long."""
    sys.setswitchinterval(_USUAL_SWITCH_SECONDS)
    gc.freeze()  # or each full collection goes through every module, with all threads stopped


@contextmanager
def giving_way() -> Iterator[None]:
    """For seconds of it. The collector rests too, as it would stop every thread."""
    _count(+1)
    try:
        yield
    finally:
        _count(-1)


def _count(change: int) -> None:
    global _under_way
    with _counting:
        _under_way += change
        sys.setswitchinterval(_SWITCH_SECONDS if _under_way else _USUAL_SWITCH_SECONDS)
        (gc.disable if _under_way else gc.enable)()
