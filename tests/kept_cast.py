"""The cast's rows, kept from one building, since copying them in takes a fraction of the time."""

from copy import deepcopy

from django.db import connection, transaction

from tests.cast import Cast
from warroom.world.lock import write_lock

IDS_APART = 20_011


class KeptCast:
    """On PostgreSQL each table has its own range of ids, which shows up any that are confused."""

    def __init__(self):
        _raise_counters({name: n * IDS_APART for n, name in enumerate(_counters(), 1)})
        with transaction.atomic():
            before = _rows()
            self._cast = Cast()
            self._added = {
                table: added
                for table, rows in _rows().items()
                if (added := rows[len(before[table]) :])
            }
            transaction.set_rollback(True)
        self._counters = _counters()

    def copy(self):
        _raise_counters(self._counters)  # loading the demo lowers them, past any rollback
        with write_lock(), connection.cursor() as cursor:
            for table, rows in self._added.items():
                places = ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(f"INSERT INTO {table} VALUES ({places})", rows)
        return deepcopy(self._cast)


def _counters():
    """PostgreSQL's. SQLite counts on from the highest id that a table has."""
    if connection.vendor != "postgresql":
        return {}
    with connection.cursor() as cursor:
        return dict(cursor.execute("SELECT sequencename, last_value FROM pg_sequences ORDER BY 1"))


def _raise_counters(least):
    if least:
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT setval(name, greatest(last_value, least_id))"
                " FROM unnest(%s::text[], %s::bigint[]) AS wanted (name, least_id)"
                " JOIN pg_sequences ON sequencename = name",
                [list(least), list(least.values())],
            )


def _rows():
    with connection.cursor() as cursor:
        return {
            table: cursor.execute(f"SELECT * FROM {table} ORDER BY 1").fetchall()
            for table in connection.introspection.table_names()
        }
