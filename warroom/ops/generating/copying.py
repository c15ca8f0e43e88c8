"""Copying one district's rows, so that a realm of any size is played only once.

While the district is played, each table hands out ids from a range of its own, far above any
amount. Such a number is a mark. A mark is known wherever it turns up: in a column, an address, a
name or a proof. So the copying knows nothing of what a row means.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, repeat
from typing import Any

from django.apps import apps
from django.db import connection, models

from ledgers.models import Entry, Posting, Upkeep
from warroom.core.progress import progress_bar
from warroom.ops.backups.tables import Table
from warroom.world.models import StaffLogEntry

FIRST_MARK = 10**9  # those before the first table's range are for the caller to put in names
_MARKS_A_TABLE = 10**6
_MARK = re.compile(r"(?<!\d)(1\d{9})(?!\d)")
# Such a row that holds no mark but its own id, such as a day's taxes, is the whole realm's.
_MAY_BE_SHARED = (Posting, StaffLogEntry, Upkeep)

Row = tuple[Any, ...]
Meanings = Mapping[int, Sequence[object]]  # what each mark becomes in each copy


def _tables() -> dict[Table, int]:
    """Each with the start of its range."""
    stored = (it for it in apps.get_models(include_auto_created=True) if not it._meta.proxy)
    return {Table(it): FIRST_MARK + at * _MARKS_A_TABLE for at, it in enumerate(stored, 1)}


def mark_new_rows() -> None:
    for table, start in _tables().items():
        _count_ids_from(table, start)


def copy_marked_rows(copies: int, names: Meanings) -> None:
    """A row's copies get neighbouring ids, so that every table stays in the order of events."""
    tables, meanings = _tables(), dict(names)
    with connection.cursor() as cursor:  # the journal numbers its own rows
        journal = Table(Entry)
        cursor.execute(f"UPDATE {journal.sql_name} SET seq = seq + %s", [tables[journal]])
    taken = {table: _take_marked(table) for table in tables}
    for table, rows in taken.items():
        _count_ids_from(table, _give_ids(table, rows, copies, meanings))
    with progress_bar("Copying", sum(map(len, taken.values()))) as advance:
        # The longest last: while any link dangles, SQLite searches for it at every insert.
        for table in sorted(taken, key=lambda it: len(taken[it])):
            table.insert_stored(
                copy
                for row in taken[table]
                for copy in _copies_of(row[1:], 1 if _is_shared(table, row) else copies, meanings)
            )
            advance(len(taken[table]))


def _take_marked(table: Table) -> list[Row]:
    """Each with its id first, and in that order. They leave the table."""
    pk = table.model._meta.pk
    if not (pk.is_relation or isinstance(pk, models.IntegerField)):
        return []
    key = connection.ops.quote_name(str(pk.column))
    marked = f"FROM {table.sql_name} WHERE {key} >= {FIRST_MARK}"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {key}, {table.sql_columns} {marked} ORDER BY {key}")
        rows: list[Row] = cursor.fetchall()
        cursor.execute(f"DELETE {marked}")
    return rows


def _give_ids(
    table: Table, rows: list[Row], copies: int, meanings: dict[int, Sequence[object]]
) -> int:
    """Returns the table's last id."""
    if not (table.model is Entry or isinstance(table.model._meta.pk, models.AutoField)):
        return 0
    last: int = table.model._base_manager.aggregate(last=models.Max("pk", default=0))["last"]
    for row in rows:
        is_shared = _is_shared(table, row)
        ids = [last + 1] * copies if is_shared else range(last + 1, last + 1 + copies)
        meanings[row[0]], last = ids, ids[-1]
    return last


def _is_shared(table: Table, row: Row) -> bool:
    return table.model in _MAY_BE_SHARED and set(_MARK.findall(repr(row))) == {str(row[0])}


def _copies_of(row: Row, copies: int, meanings: Meanings) -> Iterator[Row]:
    def column(value: object) -> Iterable[object]:
        if isinstance(value, str) and len(parts := _MARK.split(value)) > 1:
            pieces = (map(str, column(int(it) if at % 2 else it)) for at, it in enumerate(parts))
            return map("".join, zip(*pieces, strict=False))
        return meanings[value] if isinstance(value, int) and value in meanings else repeat(value)

    return islice(zip(*map(column, row), strict=False), copies)


def _count_ids_from(table: Table, last: int) -> None:
    key, name = table.model._meta.pk, table.model._meta.db_table
    if not isinstance(key, models.AutoField):
        return
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            sql = "SELECT setval(pg_get_serial_sequence(%s, %s), %s, false)"
            cursor.execute(sql, [table.sql_name, key.column, last + 1])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, last])
