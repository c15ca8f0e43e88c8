"""Watches the revisions of all that has readers in this process, in one query for each kind.

It asks the database, so it sees the writes of every process, and needs no broker.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from django.db import DatabaseError, close_old_connections

EVERY_SECONDS = 0.2

logger = logging.getLogger(__name__)


class Subject(NamedTuple):
    public_revisions: Callable[[Collection[int]], dict[int, int]]
    pk: int


class Lookout:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "lookout")
        self._asked: set[Subject] = set()
        self._next_look: asyncio.Task[dict[Subject, int]] | None = None

    async def revision_of(self, subject: Subject) -> int | None:
        """At the next look. None if a visitor cannot see it, or the database is down."""
        self._asked.add(subject)
        self._next_look = self._next_look or asyncio.create_task(self._look())
        return (await asyncio.shield(self._next_look)).get(subject)

    async def _look(self) -> dict[Subject, int]:
        await asyncio.sleep(EVERY_SECONDS)
        asked, self._asked, self._next_look = self._asked, set(), None
        return await asyncio.get_running_loop().run_in_executor(self._thread, _revisions, asked)


def _revisions(subjects: Iterable[Subject]) -> dict[Subject, int]:
    kinds = defaultdict(list)
    for read, pk in subjects:
        kinds[read].append(pk)
    try:
        return {Subject(read, pk): it for read in kinds for pk, it in read(kinds[read]).items()}
    except DatabaseError as error:
        logger.warning("Live pages go back to polling: %s", error)
        return {}
    finally:
        close_old_connections()
