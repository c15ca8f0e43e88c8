from argparse import ArgumentParser
from typing import Any

from battles.models import Topic
from ledgers.models import Entry, House
from warroom.ops.commands import DatabaseCommand
from warroom.ops.generating import SIZES, generate


class Command(DatabaseCommand):
    help = "Fills an empty site with a made-up realm, for measuring it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "size", choices=list(SIZES), help="200 Houses; 2,000; or 200 after a quiet year"
        )

    def run(self, **options: Any) -> None:
        generate(**SIZES[options["size"]])
        self.stdout.write(
            f"Made {House.objects.count():,} Houses, {Topic.objects.count():,} topics and "
            f"{Entry.objects.count():,} journal entries. Its members are staff, reader and "
            "holder0001 onwards; `warroom changepassword` gives one a password."
        )
