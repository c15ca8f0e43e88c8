from typing import Any

from battles.management.scenario_command import ScenarioCommand
from battles.scenarios.base import Played, Scenario


class Command(ScenarioCommand):
    help = "Gives each side's chance in scenario files. Needs no database."

    def answer(self, scenario: Scenario, options: dict[str, Any]) -> Played:
        return scenario.foretell()
