"""Writing thousands of rows from plain values.

`bulk_create` spends ten times as long on its model instances as the database does on the rows.
`Rows` lets that be done before the lock is taken.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Field, Max, Model
from django.db.models.expressions import RawSQL

_ROWS_A_STATEMENT = 100
_SEQUENCE = "pg_get_serial_sequence(%(table)s, 'id')"


@dataclass(frozen=True)
class Rows:
    """Some columns of some rows of one table, as the database takes them."""

    model: type[Model]
    fields: Sequence[Any]
    values: Sequence[Sequence[Any]]

    @classmethod
    def of(cls, rows: Sequence[Model], names: Iterable[str]) -> Self:
        model, database = type(rows[0]), connections[DEFAULT_DB_ALIAS]
        fields = _fields(model, names)
        values = [
            tuple(it.get_db_prep_save(getattr(row, it.attname), database) for it in fields)
            for row in rows
        ]
        return cls(model, fields, values)

    @classmethod
    def whole(cls, rows: Sequence[Model], but: Iterable[str] = ()) -> Self:
        return cls.of(rows, (it.name for it in rows[0]._meta.concrete_fields if it.name not in but))

    def with_numbers(self, **columns: Iterable[int]) -> "Rows":
        """For the ids that are known only under the lock."""
        more = zip(*columns.values(), strict=False)
        values = [(*row, *numbers) for row, numbers in zip(self.values, more, strict=False)]
        return Rows(self.model, [*self.fields, *_fields(self.model, columns)], values)

    def insert(self) -> None:
        into = f"{self._table} ({', '.join(self._columns)})"
        with connection.cursor() as cursor:
            if connection.vendor != "postgresql":
                for marks, values in self._in_parts():
                    cursor.executemany(f"INSERT INTO {into} VALUES {marks}", values)
                return
            with connection.wrap_database_errors, cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for row in self.values:
                    copy.write_row(row)

    def update(self) -> None:
        """The first column is the id."""
        key, *others = self._columns
        sets = ", ".join(f"{it} = given.{it}" for it in others)
        update = f"UPDATE {self._table} SET {sets} FROM given"
        update += f" WHERE {self._table}.{key} = given.{key}"
        given = f"WITH given({', '.join(self._columns)}) AS"
        with connection.cursor() as cursor:
            if connection.vendor != "postgresql":
                for marks, values in self._in_parts():
                    cursor.executemany(f"{given} (VALUES {marks}) {update}", values)
                return
            arrays = ", ".join(f"%s::{it.cast_db_type(connection)}[]" for it in self.fields)
            columns = [*map(list, zip(*self.values, strict=True))]
            cursor.execute(f"{given} (SELECT * FROM unnest({arrays})) {update}", columns)

    @property
    def _table(self) -> str:
        return connection.ops.quote_name(self.model._meta.db_table)

    @property
    def _columns(self) -> list[str]:
        return [connection.ops.quote_name(it.column) for it in self.fields]

    def _in_parts(self) -> Iterator[tuple[str, list[list[Any]]]]:
        """Many rows to a statement, since SQLite gives up the GIL at each, and must win it back."""
        most = connection.connection.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER)
        size = min(_ROWS_A_STATEMENT, most // len(self.fields))
        by_length: dict[int, list[list[Any]]] = {}
        for at in range(0, len(self.values), size):
            part = self.values[at : at + size]
            by_length.setdefault(len(part), []).append([*chain.from_iterable(part)])
        marks = f"({', '.join(['%s'] * len(self.fields))})"
        for length, parts in by_length.items():
            yield ", ".join([marks] * length), parts


def insert_rows(
    model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]], **shared: Any
) -> None:
    """`rows` hold numbers, text, booleans or None. Other columns are `shared`, or their default."""
    if not rows:
        return
    meta = model._meta
    others = [it for it in meta.concrete_fields if it.column not in columns and not it.primary_key]
    same = [
        it.get_db_prep_save(shared.get(it.column, it.get_default()), connection) for it in others
    ]
    Rows(model, [*_fields(model, columns), *others], [(*row, *same) for row in rows]).insert()


def update_numbers(model: type[Model], column: str, by_id: Mapping[int, int]) -> None:
    if by_id:
        Rows(model, _fields(model, ["id", column]), [*by_id.items()]).update()


def any_of(ids: Iterable[int]) -> RawSQL:
    """For an `__in` lookup, which would prepare each id of a list as a parameter of its own."""
    return RawSQL(",".join(map("{:d}".format, ids)) or "NULL", ())


def _fields(model: type[Model], names: Iterable[str]) -> list[Field[Any, Any]]:
    by_name = {name: it for it in model._meta.concrete_fields for name in (it.name, it.column)}
    return [by_name[it] for it in names]


def next_id(model: type[Model]) -> int:
    """One that no row has had, not even a deleted one. It is not reserved."""
    if connection.vendor == "postgresql":
        sql = f"SELECT pg_sequence_last_value({_SEQUENCE})"
    else:
        sql = "SELECT max(seq) FROM sqlite_sequence WHERE name = %(table)s"
    with connection.cursor() as cursor:
        (last,) = cursor.execute(sql, {"table": model._meta.db_table}).fetchone()
    highest = model._base_manager.aggregate(it=Max("pk"))["it"]
    return int(max(last or 0, highest or 0)) + 1


def forget_plans() -> None:
    """Or PostgreSQL checks each new row's keys as it did when the tables were small: by a scan."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("DISCARD PLANS")


def use_up_ids(model: type[Model], last: int) -> None:
    """After rows were inserted with their ids. SQLite notices that by itself."""
    if connection.vendor == "postgresql":
        highest = f"greatest(%(last)s, pg_sequence_last_value({_SEQUENCE}))"
        given: dict[str, str | int] = {"table": model._meta.db_table, "last": last}
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT setval({_SEQUENCE}, {highest})", given)
