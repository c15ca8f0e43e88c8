from argparse import ArgumentParser
from typing import Any

from battles.dice.derived import new_secret
from battles.management.scenario_command import ScenarioCommand
from battles.posts.styles import STYLES
from battles.scenarios.base import Played, Scenario


class Command(ScenarioCommand):
    help = "Plays scenario files. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--seed", help="any text; the same seed rolls the same dice")
        parser.add_argument(
            "--format", choices=list(STYLES), default="plain", help="the log's style"
        )

    def answer(self, scenario: Scenario, options: dict[str, Any]) -> Played:
        seed = options["seed"]
        return scenario.play(new_secret() if seed is None else seed, STYLES[options["format"]])
