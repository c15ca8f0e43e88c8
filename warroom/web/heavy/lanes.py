"""Each kind of heavy read has a lane: one process, and a few places for requests that wait on it.

So a download holds up no odds, and all kinds together take at most 5 of the 12 web threads.
"""

from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from threading import BoundedSemaphore, RLock
from time import monotonic
from typing import Any, TypeVar

from warroom.core.errors import Refusal
from warroom.web.heavy.process import Process

Result = TypeVar("Result")

OWN_PLACES, SPARE_PLACES = 1, 1  # each lane's, and those that any lane may take
MAX_UNDER_WAY = 50  # pieces of work in a lane that go on whether or not anyone waits

_spare_places = BoundedSemaphore(SPARE_PLACES)


class Busy(Refusal):
    """The same request is likely to be answered after `retry_after` seconds."""


class Lane:
    def __init__(self, when_busy: str, *, retry_after: int, code: str = "busy") -> None:
        self.busy = partial(Busy, code, when_busy, status=429, retry_after=retry_after)
        self.process = Process()
        self._own_places = BoundedSemaphore(OWN_PLACES)
        self._under_way: dict[Hashable, tuple[Future[Any], float]] = {}
        self._lock = RLock()

    def run(self, work: Callable[[], Result]) -> Result:
        with self.place():
            return self.run_in_place(work)

    def run_in_place(self, work: Callable[[], Result]) -> Result:
        """For a caller that has taken a `place`."""
        return _result(self.process.submit(work))

    def run_once(
        self,
        key: Hashable,
        work: Callable[[], Result],
        keep: Callable[[Result], None],
        patience: float | None = None,
    ) -> Result:
        """For what many ask for at once. Even if they are turned away, it is done and kept.

        With `patience` the caller needs no place, but waits only until the work is that old.
        """
        with self._lock:
            if not (job := self._under_way.get(key)):
                if len(self._under_way) >= MAX_UNDER_WAY:
                    raise self.busy()
                job = self._under_way[key] = self.process.submit(work), monotonic()
                job[0].add_done_callback(partial(self._finish, key, keep))
        future: Future[Result] = job[0]
        if patience is None:
            with self.place():
                return _result(future)
        if not wait([future], max(job[1] + patience - monotonic(), 0)).done:
            raise self.busy()
        return _result(future)

    @contextmanager
    def place(self) -> Iterator[None]:
        """Never waited for, since that too would tie up a thread that a turn may need."""
        for places in (self._own_places, _spare_places):
            if places.acquire(blocking=False):
                break
        else:
            raise self.busy()
        try:
            yield
        finally:
            places.release()

    def _finish(self, key: Hashable, keep: Callable[[Any], None], future: Future[Any]) -> None:
        if future.exception() is None:
            keep(future.result())
        del self._under_way[key]  # without the lock, whose holder may be waiting for this thread


def _result(future: Future[Result]) -> Result:
    try:
        return future.result()
    except BrokenProcessPool:
        message = "The process that was working on this has stopped. Try again."
        raise Busy("interrupted", message, status=503, retry_after=1) from None


DOWNLOADS = Lane("Other downloads are being made. Try again in half a minute.", retry_after=30)
CHECKS = Lane(
    "The site is busy with other sandbox battles and proofs. Try again in a few seconds.",
    retry_after=5,
)
ODDS = Lane(
    "The odds are still being worked out. Try again in a moment.", retry_after=1, code="odds_busy"
)
CARDS = Lane("Too many cards are being drawn. Try again in a moment.", retry_after=1)
