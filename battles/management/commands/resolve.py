import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from battles.dice.derived import new_secret
from battles.scenarios.files import read_scenario
from warroom.errors import Refusal


class Command(BaseCommand):
    help = "Plays scenario files. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="one line of JSON for each file")
        parser.add_argument("--seed", help="any text; the same seed rolls the same dice")
        parser.add_argument("--format", choices=["plain"], default="plain", help="the log's style")

    def handle(self, *args: str, **options: Any) -> None:
        refused = False
        for path in options["files"]:
            seed = options["seed"]
            try:
                played = read_scenario(path).play(new_secret() if seed is None else seed)
            except Refusal as refusal:
                refused = True
                for line in refusal.message.splitlines():
                    self.stderr.write(f"{path}: {line}")
                continue
            if options["json"]:
                self.stdout.write(json.dumps(played.summary))
            else:
                self.stdout.write("\n".join([f"== {path}", *played.lines, "", ""]))
        if refused:
            raise SystemExit(1)
