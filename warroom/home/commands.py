"""What the commands that need the database share."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from warroom.errors import Refusal


def migrate_if_behind() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False)


class DatabaseCommand(BaseCommand):
    """Migrates first, and reports a refusal with no traceback."""

    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="use the demo and its data folder")

    def handle(self, *args: str, **options: Any) -> None:
        migrate_if_behind()
        try:
            self.run(**options)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None

    def run(self, **options: Any) -> None:
        raise NotImplementedError
