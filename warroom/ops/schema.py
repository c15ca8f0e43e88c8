"""A new site's tables, made straight from the models, since it has no rows to migrate.

tests/warroom/test_schema_from_models.py holds them equal to what the migrations make.
"""

from collections.abc import Iterable

from django.apps import apps
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from warroom.core.progress import with_progress


def make_tables_if_none() -> bool:
    """Whether it made them. It makes all or nothing, so a start that is killed leaves none."""
    if connection.introspection.table_names():
        return False
    # SQLite can change its tables in a transaction only if its key checks were off beforehand.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.introspection.table_names():  # another process had SQLite's lock first
            return False
        make_tables(apps.get_models(), MigrationLoader(None, replace_migrations=False).graph.nodes)
        emit_post_migrate_signal(0, False, connection.alias)
    return True


def make_tables(models: Iterable[type[Model]], migrations: Iterable[tuple[str, str]]) -> None:
    """With no rows, but the record that the migrations which lead to those models are done."""
    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    record = recorder.Migration
    with connection.schema_editor() as editor:
        for model in with_progress(list(models), "Making the tables"):
            if model._meta.can_migrate(connection) and not model._meta.auto_created:
                editor.create_model(model)
    record.objects.bulk_create(record(app=app, name=name) for app, name in sorted(migrations))
