"""Telling quickly whether a write changed anything that an answer was worked out from.

The queries are noted as they run, and are run again as plain SQL, which takes a tenth of the time.
So no list of what a card depends on has to be kept up.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

from warroom.world.models import World
from warroom.world.readings import as_one_value

Query = tuple[str, tuple[Any, ...]]

# The world's columns that change with every write or sweep. No card shows them.
_RESTLESS = {"stamp", "last_ran_at", "attended_at"}
_FEW_ROWS = 20


@contextmanager
def noting_queries() -> Iterator[list[Query]]:
    queries: list[Query] = []

    def note(execute: Callable[..., Any], sql: str, params: Any, *more: Any) -> Any:
        if (query := (sql, tuple(params or ()))) not in queries:
            queries.append(query)
        return execute(sql, params, *more)

    with connection.execute_wrapper(note):
        yield queries


def condensed(queries: Iterable[Query]) -> Iterator[Query]:
    """Each that gives many rows becomes one that gives them as one value."""
    with connection.cursor() as cursor:
        for sql, params in queries:
            cursor.execute(sql, params)
            is_long = len(cursor.fetchall()) > _FEW_ROWS
            yield as_one_value(sql, len(cursor.description)) if is_long else sql, params


def digest_of_rows(queries: Iterable[Query]) -> bytes:
    digest = hashlib.sha256()
    with connection.cursor() as cursor:
        for sql, params in queries:
            cursor.execute(sql, params)
            rows = cursor.fetchall()
            if World._meta.db_table in sql:
                kept = [at for at, it in enumerate(cursor.description) if it[0] not in _RESTLESS]
                rows = [[row[at] for at in kept] for row in rows]
            digest.update(repr(rows).encode())
    return digest.digest()
