import signal
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from warroom.core.errors import Refusal
from warroom.ops.backups.taking import back_up
from warroom.ops.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Saves the whole site to one archive, while it runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)

    def migrate(self) -> None:
        # A backup that is taken before an upgrade must not be what performs it.
        if not MigrationRecorder(connection).applied_migrations():
            super().migrate()

    def run(self, **options: Any) -> None:
        path = options["file"]
        # Python would die at once. Leaving by an exception removes a draft that has a name.
        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
        try:
            back_up(path)
        except Refusal as refusal:
            raise CommandError(f"{path}: {refusal.message}") from None
        self.stdout.write(f"Saved the site to {path}.")
        self.stdout.write("Keep it private: it holds password hashes and the secrets of the dice.")
