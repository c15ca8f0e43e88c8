"""What the commands that need the database share."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse

from warroom.accounts.services import issue_setup_key
from warroom.core.errors import Refusal
from warroom.ops.schema import make_tables_if_none

_MIGRATION_LOCK = int.from_bytes(b"warroom")


def migrate_if_behind() -> None:
    with one_at_a_time():
        if make_tables_if_none():
            return
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Processes that start together on one PostgreSQL would each try to make the same tables."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])


class DatabaseCommand(BaseCommand):
    """Migrates first, and reports a refusal with no traceback."""

    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="use the demo and its data folder")

    def handle(self, *args: str, **options: Any) -> None:
        self.migrate()
        try:
            self.run(**options)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None

    def migrate(self) -> None:
        migrate_if_behind()

    def run(self, **options: Any) -> None:
        raise NotImplementedError

    def offer_first_staff(self, site_url: str) -> None:
        if key := issue_setup_key():
            link = site_url + reverse("first-staff", args=[key])
            self.stdout.write(f"Make the first staff account at {link}")
