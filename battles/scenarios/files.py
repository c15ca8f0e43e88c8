"""Reading a scenario file, however it was saved."""

import json
from pathlib import Path

from pydantic import ValidationError

from battles import installed
from battles.scenarios.base import Scenario
from battles.scenarios.battle import LandScenario, NavalScenario
from battles.scenarios.bout import BoutScenario
from battles.scenarios.roll import RollScenario
from battles.scenarios.siege import BreachScenario, StarveOutScenario
from warroom.core.errors import Refusal
from warroom.core.files import read_json
from warroom.core.registry import Registry
from warroom.core.values import describe_errors

KINDS: Registry[type[Scenario]] = Registry(
    installed.SCENARIOS,
    field=LandScenario,
    archery=LandScenario,
    naval=NavalScenario,
    breach=BreachScenario,
    starve_out=StarveOutScenario,
    roll=RollScenario,
    joust=BoutScenario,
    duel=BoutScenario,
    melee=BoutScenario,
    archery_contest=BoutScenario,
)


def read_scenario(path: Path) -> Scenario:
    return parse_scenario(read_json(path))


def parse_scenario(data: object) -> Scenario:
    if not isinstance(data, dict):
        raise Refusal("bad_scenario", "A scenario is one JSON object, with a kind.")
    kind = data.get("kind")
    if not isinstance(kind, str) or kind not in KINDS:
        message = f"kind: must be one of {', '.join(KINDS)} (got {json.dumps(kind):.60})."
        raise Refusal("bad_scenario", message)
    try:
        return KINDS[kind].model_validate(data)
    except ValidationError as error:
        raise Refusal("bad_scenario", describe_errors(error, _keys_of(KINDS[kind]))) from None


def _keys_of(model: type[Scenario]) -> frozenset[str]:
    schema = model.model_json_schema()
    parts = [schema, *schema.get("$defs", {}).values()]
    return frozenset(key for part in parts for key in part.get("properties", ()))
