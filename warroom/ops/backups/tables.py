"""Any model's rows as JSON values, and back, with nothing rounded and no default applied."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta
from itertools import islice
from typing import Any

from django.db import connection, connections, models
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string

_BATCH = 200
_PLAIN: dict[type, tuple[type, ...]] = {
    int: (models.IntegerField,),
    bool: (models.BooleanField,),
    str: (models.CharField, models.TextField),
}

MigrationKey = tuple[str, str]


@dataclass(frozen=True)
class Table:
    model: type[models.Model]

    @property
    def fields(self) -> list[models.Field[Any, Any]]:
        stored = (it for it in self.model._meta.local_fields if it.concrete and not it.generated)
        return sorted(stored, key=lambda field: field.attname)

    @property
    def heading(self) -> dict[str, object]:
        columns = [field.attname for field in self.fields]
        return {"table": self.model._meta.label_lower, "columns": columns}

    @property
    def sql_name(self) -> str:
        return connection.ops.quote_name(self.model._meta.db_table)

    @property
    def sql_columns(self) -> str:
        return ", ".join(connection.ops.quote_name(str(it.column)) for it in self.fields)

    def has_rows(self) -> bool:
        return self.model._base_manager.exists()

    def rows(self) -> Iterator[list[object]]:
        # JSON travels as its text, which keeps its order, and tells a JSON null from no value.
        columns = [
            Cast(it.attname, models.TextField()) if isinstance(it, models.JSONField) else it.attname
            for it in self.fields
        ]
        for row in self.model._base_manager.order_by("pk").values_list(*columns).iterator(_BATCH):
            yield [_plain(value) for value in row]

    def insert(self, rows: Iterable[list[object]]) -> None:
        """In SQL, since the ORM would stamp `auto_now` fields afresh."""
        readers = [_reader_of(it) for it in self.fields]
        self.insert_stored(
            [read(it) for read, it in zip(readers, row, strict=True)] for row in rows
        )

    def insert_stored(self, rows: Iterable[Sequence[Any]]) -> None:
        """Rows whose values are as the database's driver takes them."""
        into = f"{self.sql_name} ({self.sql_columns})"
        with connection.cursor() as cursor, connection.wrap_database_errors:
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {into} FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
                return
            sql = f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(self.fields))})"
            remaining = iter(rows)
            while batch := list(islice(remaining, _BATCH)):
                cursor.executemany(sql, batch)


def tables_at(loader: MigrationLoader, migrations: Iterable[MigrationKey]) -> dict[str, Table]:
    """The tables as those migrations leave them, whatever today's models look like."""
    nodes = sorted(set(migrations) & loader.graph.nodes.keys())
    state = loader.project_state(nodes) if nodes else ProjectState()
    return {
        model._meta.label_lower: Table(model)
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def are_known(loader: MigrationLoader, migrations: Iterable[MigrationKey]) -> bool:
    squashed = {key for it in loader.disk_migrations.values() for key in it.replaces}
    return set(migrations) <= loader.disk_migrations.keys() | squashed


def _plain(value: object) -> object:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return str(value)


def _reader_of(field: models.Field[Any, Any]) -> Callable[[object], Any]:
    """Most values are stored as they are, and asking the field about each would take far longer."""
    kind = field.target_field if isinstance(field, models.ForeignKey) else field
    as_they_are = {type(None), *(it for it, kinds in _PLAIN.items() if isinstance(kind, kinds))}
    database = connections[connection.alias]

    def read(value: object) -> Any:
        if type(value) in as_they_are or isinstance(field, models.JSONField):
            return value
        return field.get_db_prep_save(field.to_python(value), database)

    return read
