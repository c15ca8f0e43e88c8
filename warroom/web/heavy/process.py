"""A process that starts when it is needed, ends when it is not, and is replaced if it dies."""

import pickle
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import current_process, get_context
from tempfile import TemporaryDirectory
from threading import RLock, Timer
from typing import TypeVar

from django.conf import settings

from warroom.web.heavy import child

Result = TypeVar("Result")

IDLE_MINUTES = 10


class Process:
    def __init__(self) -> None:
        self._lock = RLock()
        self._running: tuple[ProcessPoolExecutor, TemporaryDirectory[str]] | None = None
        self._idle: Timer | None = None

    def submit(self, work: Callable[[], Result]) -> Future[Result]:
        """`work` and its result are pickled. It sees only what has been committed."""
        # Celery's workers may have no children, and serve no pages either.
        if current_process().daemon or not settings.HEAVY_READS_APART:
            return _done_here(work)
        with self._lock:
            self._put_off_stopping()
            try:
                return self._executor().submit(child.do, work)
            except BrokenProcessPool:
                self.stop()
                return self._executor().submit(child.do, work)

    def stop(self) -> None:
        """After the work that it has. More work starts another."""
        with self._lock:
            running, self._running = self._running, None
        if running:
            executor, folder = running
            executor.shutdown()
            folder.cleanup()

    def _executor(self) -> ProcessPoolExecutor:
        if self._running is None:
            folder = TemporaryDirectory(prefix="warroom-", ignore_cleanup_errors=True)
            # Not forked: that would copy other threads' locks and connections.
            executor = ProcessPoolExecutor(1, get_context("spawn"), child.prepare, (folder.name,))
            executor.submit(int)  # which starts its process
            # While this end is open too, an answer that a death cuts short is awaited for ever.
            executor._result_queue._writer.close()  # type: ignore[attr-defined]
            self._running = executor, folder
        return self._running[0]

    def _put_off_stopping(self) -> None:
        if self._idle:
            self._idle.cancel()
        self._idle = Timer(IDLE_MINUTES * 60, self.stop)
        self._idle.daemon = True
        self._idle.start()


def _done_here(work: Callable[[], Result]) -> Future[Result]:
    """Through pickle all the same, so that work which passes a test can also be sent."""
    future = Future[Result]()
    try:
        future.set_result(pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(work))())))
    except Exception as error:
        future.set_exception(error)
    return future
