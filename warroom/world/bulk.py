"""Writing thousands of rows from plain values.

`bulk_create` spends ten times as long on its model instances as the database does on the rows.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import connection
from django.db.models import Model
from django.db.models.expressions import RawSQL


def insert_rows(
    model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]], **shared: Any
) -> None:
    """`rows` hold numbers, text, booleans or None. Other columns are `shared`, or their default."""
    if not rows:
        return
    meta, quote = model._meta, connection.ops.quote_name
    others = [it for it in meta.concrete_fields if it.column not in columns and not it.primary_key]
    same = [
        it.get_db_prep_save(shared.get(it.column, it.get_default()), connection) for it in others
    ]
    names = [quote(it) for it in (*columns, *(str(it.column) for it in others))]
    target = f"{quote(meta.db_table)} ({', '.join(names)})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row((*row, *same))
        else:
            marks = ", ".join(["%s"] * len(names))
            whole = [(*row, *same) for row in rows]
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", whole)


def update_numbers(model: type[Model], column: str, by_id: Mapping[int, int]) -> None:
    if not by_id:
        return
    table, column = map(connection.ops.quote_name, (model._meta.db_table, column))
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                f"UPDATE {table} SET {column} = new.number"
                " FROM unnest(%s::bigint[], %s::bigint[]) AS new (id, number)"
                f" WHERE {table}.id = new.id",
                [list(by_id), list(by_id.values())],
            )
        else:
            pairs = [(number, pk) for pk, number in by_id.items()]
            cursor.executemany(f"UPDATE {table} SET {column} = %s WHERE id = %s", pairs)


def any_of(ids: Iterable[int]) -> RawSQL:
    """For an `__in` lookup, which would prepare each id of a list as a parameter of its own."""
    return RawSQL(",".join(map("{:d}".format, ids)) or "NULL", ())
