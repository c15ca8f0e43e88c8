from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from warroom.core.errors import Refusal
from warroom.ops.backups.restoring import restore
from warroom.ops.commands import DatabaseCommand, one_at_a_time


class Command(DatabaseCommand):
    help = "Loads a backup into an empty site, on SQLite or PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)

    def migrate(self) -> None:
        """Left to the restore, so that a refusal changes nothing."""

    def run(self, **options: Any) -> None:
        path = options["file"]
        try:
            with one_at_a_time():
                header = restore(path)
        except Refusal as refusal:
            raise CommandError(f"{path}: {refusal.message}") from None
        self.stdout.write(f"Restored the site as it was at {header.taken_at:%Y-%m-%d %H:%M %Z}.")
