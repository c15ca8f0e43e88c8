"""The house rules as a file that forums share."""

from importlib.resources import files
from typing import Any

from pydantic import Field, ValidationError

from warroom.core.errors import Refusal
from warroom.core.files import parse_json
from warroom.core.house_rules import PLAIN_SETTINGS, HouseRules
from warroom.core.own_bonuses import OwnBonus, Per, When
from warroom.core.values import Value, describe_errors

FORMAT, VERSION = "warroom-house-rules", 1
MAX_KILOBYTES = 200
SHIPPED = ("guide", "morale")


class RulesFile(Value):
    format: str
    version: int = Field(strict=True, ge=1)
    title: str = Field("", max_length=200)
    about: str = Field("", max_length=2_000)
    rules: HouseRules  # one that is left out takes its default


_KEYS = frozenset(
    key for it in (RulesFile, HouseRules, OwnBonus, When, Per) for key in it.model_fields
)


def as_data(rules: HouseRules) -> dict[str, Any]:
    """Every setting, even at its default."""
    bonuses = [it.model_dump(exclude_defaults=True) for it in rules.bonuses]
    return {name: getattr(rules, name) for name in PLAIN_SETTINGS} | {"bonuses": bonuses}


def as_file(rules: HouseRules, realm: str) -> dict[str, Any]:
    title = f"The house rules of {realm}"
    return {"format": FORMAT, "version": VERSION, "title": title, "rules": as_data(rules)}


def require_small(size: int) -> None:
    if size > MAX_KILOBYTES * 1_000:
        raise Refusal("file_too_large", f"A file of house rules may be {MAX_KILOBYTES} kB at most.")


def read_rules(text: str) -> RulesFile:
    require_small(len(text))
    data = parse_json(text.removeprefix("\ufeff"))
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        message = f'format: This is not a file of house rules, which has "format": "{FORMAT}".'
        raise Refusal("bad_rules_file", message)
    if isinstance(version := data.get("version"), int) and version > VERSION:
        message = f"version: This site reads version {VERSION}. A later one needs a newer Warroom."
        raise Refusal("bad_rules_file", message)
    try:
        return RulesFile.model_validate(data)
    except ValidationError as error:
        raise Refusal("bad_rules_file", describe_errors(error, _KEYS)) from None


def shipped_rules(name: str) -> RulesFile:
    return read_rules((files("battles.rulebook") / "shipped" / f"{name}.json").read_text("utf-8"))
