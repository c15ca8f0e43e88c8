"""Backing up a site while it runs."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from warroom.core.errors import Refusal
from warroom.core.progress import progress_bar
from warroom.ops.backups import archive
from warroom.ops.backups.tables import Table, are_known, tables_at
from warroom.world.snapshot import snapshot

# Sign-ins are good only with the secret key, which is no part of a backup.
_LEFT_EMPTY = {"sessions.session"}


def back_up(path: Path) -> None:
    with snapshot():
        loader = MigrationLoader(connection)
        applied = sorted(loader.applied_migrations)
        if not are_known(loader, applied):
            raise Refusal("newer_site", "A newer Warroom made this database. Back up with that.")
        header = archive.Header(taken_at=timezone.now(), migrations=applied)
        # Closed here, or a failed write would leave a cursor open for longer than its connection.
        with closing(_records(tables_at(loader, applied))) as records:
            archive.write(path, header, records)


def _records(tables: dict[str, Table]) -> Generator[object, None, None]:
    saved = [it for name, it in tables.items() if name not in _LEFT_EMPTY]
    total = sum(it.model._base_manager.count() for it in saved)
    with progress_bar("Saving rows", total) as advance:
        for _, table in sorted(tables.items()):
            yield table.heading
            for row in table.rows() if table in saved else ():
                yield row
                advance(1)
