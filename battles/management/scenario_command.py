"""What the commands that read scenario files share."""

import json
from abc import ABC, abstractmethod
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from battles.scenarios.base import Played, Scenario
from battles.scenarios.files import read_scenario
from warroom.core.errors import Refusal


class ScenarioCommand(BaseCommand, ABC):
    """Answers each file in turn. A refused one fails the command, but not the other files."""

    requires_system_checks = []

    @abstractmethod
    def answer(self, scenario: Scenario, options: dict[str, Any]) -> Played: ...

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="one line of JSON for each file")

    def handle(self, *args: str, **options: Any) -> None:
        refused = False
        for path in options["files"]:
            try:
                answer = self.answer(read_scenario(path), options)
            except Refusal as refusal:
                refused = True
                for line in refusal.message.splitlines():
                    self.stderr.write(f"{path}: {line}")
                continue
            if options["json"]:
                self.stdout.write(json.dumps(answer.summary))
            else:
                self.stdout.write("\n".join([f"== {path}", *answer.lines, "", ""]))
        if refused:
            raise SystemExit(1)
