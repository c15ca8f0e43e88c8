"""The rows that the demo's story made, as a fixture that is brought up to today as it is loaded.

`python -m tests.record_demo` writes it.
"""

import json
from collections.abc import Callable
from datetime import UTC, datetime, time
from pathlib import Path
from typing import Any, Self

from django.apps import AppConfig, apps
from django.core.management.color import no_style
from django.db import connection, models
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from pydantic import BaseModel

from warroom.core.progress import with_progress
from warroom.ops.backups.tables import Table
from warroom.world.models import World

FILE = Path(__file__).with_name("recording.json")


class Recording(BaseModel):
    made_at: datetime
    story_digest: str
    migrations: dict[str, str]  # each app's latest
    tables: dict[str, list[list[Any]]]  # the columns' names, then the rows

    @classmethod
    def read(cls) -> Self:
        return cls.model_validate_json(FILE.read_bytes())

    @classmethod
    def of_the_site(cls, story_digest: str) -> Self:
        ours = (Table(it) for app in _our_apps() for it in app.get_models(True))
        tables = {
            table.model._meta.label_lower: [[it.attname for it in table.fields], *table.rows()]
            for table in ours
            if table.has_rows()
        }
        return cls(
            made_at=timezone.now(),
            story_digest=story_digest,
            migrations=_latest_migrations(),
            tables=tables,
        )

    @property
    def fits_the_tables(self) -> bool:
        return self.migrations == _latest_migrations()

    def load(self) -> None:
        """In place of what an unused site has made for itself. The caller holds the lock."""
        retold, loaded = _as_of_now(self.made_at), []
        for label, (_, *rows) in with_progress(self.tables.items(), "Loading the demo"):
            table = Table(apps.get_model(label))
            timed = [isinstance(it, models.DateTimeField) for it in table.fields]
            rows = [
                [
                    retold(it) if it and is_time else it
                    for it, is_time in zip(row, timed, strict=True)
                ]
                for row in rows
            ]
            if table.model is World:
                _update_world(table, *rows)
                continue
            with connection.cursor() as cursor:
                cursor.execute(f"DELETE FROM {table.sql_name}")
            table.insert(rows)
            loaded.append(table.model)
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), loaded):
                cursor.execute(statement)


def _our_apps() -> list[AppConfig]:
    packages = ("warroom", "ledgers", "battles")
    return [it for it in apps.get_app_configs() if it.name.partition(".")[0] in packages]


def _latest_migrations() -> dict[str, str]:
    applied = MigrationRecorder(connection).migration_qs.order_by("app", "name")
    return dict(applied.filter(app__in=[it.label for it in _our_apps()]).values_list("app", "name"))


def _update_world(table: Table, row: list[Any]) -> None:
    """Its row is the lock, so it stays, with the stamp that the lock gave it."""
    values = {
        field.attname: json.loads(it)
        if isinstance(field, models.JSONField)
        else field.to_python(it)
        for field, it in zip(table.fields, row, strict=True)
        if field.name not in ("id", "stamp")
    }
    World.objects.update(**values)


def _as_of_now(then: datetime) -> Callable[[str], datetime]:
    """The demo's days end at midnight. Its last day so far is fitted into today so far."""
    now = timezone.now()
    old_dawn, dawn = (datetime.combine(it.date(), time(), UTC) for it in (then, now))

    def retold(text: str) -> datetime:
        moment = datetime.fromisoformat(text)
        if moment < old_dawn or moment.time() == time():
            return moment + (dawn - old_dawn)
        if moment > then:
            return moment + (now - then)
        return dawn + (now - dawn) * ((moment - old_dawn) / (then - old_dawn))

    return retold
