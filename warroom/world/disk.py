"""Telling a full disk from other faults, and finding out when it has room again."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile
from time import monotonic

from django.db import DatabaseError, connection

DISK_IS_FULL = "The disk is full, so this was not saved."
LEAST_ROOM = 2**19  # bytes
TRUSTED_SECONDS = 5  # for which a finding stands, either way

_POSTGRES_DISK_FULL = "53100"
# A function's rows go to a temporary file once they pass `work_mem`. That locks and logs nothing.
_SPILL = (
    "SET LOCAL work_mem = '64kB';"
    f"SELECT count(*) FROM unnest(array_fill(repeat('x', 1024), ARRAY[{LEAST_ROOM // 1024}]))"
)

_finding = (False, 0.0)  # whether it is full, and until when that stands


def is_from_a_full_disk(error: BaseException | None) -> bool:
    """If it is, `disk_is_full` says so too for a while."""
    chain = list(_chain(error))
    # SQLite can also report one as an I/O error, or as a file that it cannot open.
    is_vague = any(isinstance(it, DatabaseError | OSError) for it in chain)
    if any(map(_says_so, chain)) or (is_vague and _fails_to_write()):
        return _found(is_full=True)
    return False


def disk_is_full() -> bool:
    """It looks only now and then, so that it costs next to nothing."""
    is_full, until = _finding
    if monotonic() < until:
        return is_full
    return _found(is_full=_fails_to_write() or _fails_to_spill())


def _found(*, is_full: bool) -> bool:
    global _finding
    _finding = (is_full, monotonic() + TRUSTED_SECONDS)
    return is_full


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    """Undoing a failed write can fail too, and raise another error on top."""
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _says_so(error: BaseException) -> bool:
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(error, "sqlstate", None) == _POSTGRES_DISK_FULL
    )


def _fails_to_write() -> bool:
    """Where uploads wait, and where SQLite's file is. Asking for the free space misses a quota."""
    folders: list[Path | None] = [None]
    if connection.vendor == "sqlite":
        folders.append(Path(connection.settings_dict["NAME"]).parent)
    filler = os.urandom(2**16) * (LEAST_ROOM // 2**16)  # which no file system can leave out
    for folder in folders:
        try:
            with TemporaryFile(dir=folder) as file:
                file.write(filler)
        except OSError as error:
            if _says_so(error):
                return True
    return False


def _fails_to_spill() -> bool:
    if connection.vendor != "postgresql":
        return False
    try:
        with connection.cursor() as cursor:
            cursor.execute(_SPILL)
    except DatabaseError as error:
        # A limit that the operator has put on temporary files says nothing of the disk.
        return any(map(_says_so, _chain(error)))
    return False
