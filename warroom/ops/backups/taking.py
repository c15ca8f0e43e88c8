"""Backing up a site while it runs."""

from collections.abc import Iterator
from pathlib import Path

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from warroom.core.errors import Refusal
from warroom.ops.backups import archive
from warroom.ops.backups.tables import Table, are_known, tables_at
from warroom.ops.snapshot import snapshot

# Sign-ins are good only with the secret key, which is no part of a backup.
_LEFT_EMPTY = {"sessions.session"}


def back_up(path: Path) -> None:
    with snapshot():
        loader = MigrationLoader(connection)
        applied = sorted(loader.applied_migrations)
        if not are_known(loader, applied):
            raise Refusal("newer_site", "A newer Warroom made this database. Back up with that.")
        header = archive.Header(taken_at=timezone.now(), migrations=applied)
        archive.write(path, header, _records(tables_at(loader, applied)))


def _records(tables: dict[str, Table]) -> Iterator[object]:
    for name, table in sorted(tables.items()):
        yield table.heading
        if name not in _LEFT_EMPTY:
            yield from table.rows()
