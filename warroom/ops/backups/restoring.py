"""Loading a backup into an empty site.

The tables are built again as they stood when the backup was taken, filled, and migrated forward.
It is all one transaction, so a failure at any point leaves the site as it was.
"""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from warroom.core.errors import Refusal
from warroom.core.progress import progress_bar
from warroom.discord.models import Link
from warroom.ops.backups import archive
from warroom.ops.backups.tables import Table, are_known, tables_at
from warroom.ops.schema import make_tables

# What a site that nobody has used fills in by itself.
_SELF_MADE = {
    "accounts.setuplink",
    "auth.permission",
    "contenttypes.contenttype",
    "ledgers.day",
    "ledgers.good",
    "ledgers.skill",
    "sessions.session",
    "world.world",
}


def restore(path: Path) -> archive.Header:
    header = archive.checked_header(path)
    # SQLite can change its tables in a transaction only if its key checks were off beforehand.
    with connection.constraint_checks_disabled(), transaction.atomic(durable=True):
        loader = MigrationLoader(connection)
        if not are_known(loader, header.migrations):
            raise archive.too_new()
        _drop_empty_site(loader)
        tables = tables_at(loader, header.migrations)
        make_tables((it.model for it in tables.values()), set(header.migrations))
        _fill(tables, archive.records(path))
        _migrate_forward()
        Link.objects.filter(wants_messages=True).update(was_restored=True)
        emit_post_migrate_signal(0, False, connection.alias)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # or its first queries are planned for empty tables
    return header


def _drop_empty_site(loader: MigrationLoader) -> None:
    if not are_known(loader, loader.applied_migrations):
        raise Refusal("newer_site", "A newer Warroom made this database. Restore with that.")
    tables = tables_at(loader, loader.applied_migrations)
    _require_empty(tables)
    is_postgres = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        if is_postgres and tables:
            # Only now, so that a mistaken restore never holds up a site that is in use.
            cursor.execute(f"LOCK TABLE {', '.join(it.sql_name for it in tables.values())}")
            _require_empty(tables)
        for table in tables.values():
            cursor.execute(f"DROP TABLE {table.sql_name}{' CASCADE' if is_postgres else ''}")
    if loader.applied_migrations:
        MigrationRecorder(connection).flush()


def _require_empty(tables: dict[str, Table]) -> None:
    for name, table in sorted(tables.items()):
        if name not in _SELF_MADE and table.has_rows():
            advice = "Restore into an empty WARROOM_DATA_DIR or database."
            raise Refusal("not_empty", f"This site already has data ({name}). {advice}")


def _migrate_forward() -> None:
    def after_each(action: str, *details: Any) -> None:
        if action == "apply_success":
            advance(1)
            # PostgreSQL will not alter a table that an earlier migration left checks pending on.
            if connection.vendor == "postgresql":
                connection.check_constraints()

    executor = MigrationExecutor(connection, after_each)
    leaves = executor.loader.graph.leaf_nodes()
    if due := executor.migration_plan(leaves):
        with progress_bar("Upgrading the tables", len(due)) as advance:
            executor.migrate(leaves, due)


def _fill(tables: dict[str, Table], records: Iterator[Any]) -> None:
    missing = dict(tables)
    name = ""
    try:
        for heading, rows in _sections(records):
            name = str(heading.get("table"))
            if name not in missing or missing[name].heading != heading:
                raise archive.damaged(f"the table {name!r:.80} does not fit its migrations")
            missing.pop(name).insert(rows)
        if missing:
            raise archive.damaged(f"it lacks the table {min(missing)}")
        name = "its links between tables"
        connection.check_constraints()
    except (
        DataError,
        IntegrityError,
        ValidationError,
        ValueError,
        TypeError,
        OverflowError,
    ) as error:
        why = str(error).partition("\n")[0]
        raise Refusal("bad_rows", f"This database cannot take {name}: {why}") from None
    models = [table.model for table in tables.values()]
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _sections(records: Iterator[Any]) -> Iterator[tuple[dict[str, Any], Iterator[Any]]]:
    """Each heading, with the rows that follow it."""
    latest: dict[str, Any] = {}

    def heading_of(record: object) -> dict[str, Any]:
        nonlocal latest
        latest = record if isinstance(record, dict) else latest
        return latest

    for heading, section in groupby(records, heading_of):
        yield heading, (record for record in section if record is not heading)
