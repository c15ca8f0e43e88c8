"""Taking turns to write on SQLite.

Its own wait sleeps for up to a tenth of a second between tries, so a writer would seldom find the
short gap that long work leaves between two slices.
"""

import sqlite3
import time
from collections.abc import Callable
from typing import Any

from django.db import OperationalError

TRY_EVERY = 0.002  # seconds
_WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")
_TAKEN = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_BUSY_RECOVERY)


def wait_alertly(connection: Any, **signal: Any) -> None:
    """For `connection_created`."""
    if connection.vendor == "sqlite" and _try_often not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _try_often)  # others are popped from the end


def _try_often(
    execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    raw = context["connection"].connection
    if raw.in_transaction or many or not sql.startswith(_WRITES):
        return execute(sql, params, many, context)
    (patience,) = raw.execute("PRAGMA busy_timeout").fetchone()
    give_up_at = time.monotonic() + patience / 1000
    raw.execute("PRAGMA busy_timeout = 0")
    try:
        while True:
            try:
                return execute(sql, params, many, context)
            except OperationalError as error:
                code = getattr(error.__cause__, "sqlite_errorcode", None)
                if code not in _TAKEN or time.monotonic() >= give_up_at:
                    raise
            time.sleep(TRY_EVERY)
    finally:
        raw.execute(f"PRAGMA busy_timeout = {patience}")
