"""The cast's rows, kept from one building, since copying them in takes a fraction of the time."""

from copy import deepcopy

from django.db import connection, transaction

from tests.cast import Cast
from warroom.world.lock import write_lock


class KeptCast:
    """For SQLite, where a row that is given its id also moves the table's counter."""

    def __init__(self):
        with transaction.atomic():
            before = _rows()
            self._cast = Cast()
            self._added = {
                table: added
                for table, rows in _rows().items()
                if (added := rows[len(before[table]) :])
            }
            transaction.set_rollback(True)

    def copy(self):
        with write_lock(), connection.cursor() as cursor:
            for table, rows in self._added.items():
                places = ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(f"INSERT INTO {table} VALUES ({places})", rows)
        return deepcopy(self._cast)


def _rows():
    with connection.cursor() as cursor:
        return {
            table: cursor.execute(f"SELECT * FROM {table} ORDER BY rowid").fetchall()
            for table in connection.introspection.table_names()
        }
