"""The house rules in words."""

from dataclasses import dataclass
from typing import cast

from warroom.core.house_rules import PLAIN_SETTINGS, HouseRules
from warroom.core.values import Value


@dataclass(frozen=True)
class Setting:
    name: str
    title: str
    group: str
    value: str
    default: str


def group_of(name: str) -> str:
    return cast(str, _extra(name)["group"])


def labels_of(name: str) -> dict[str, str]:
    """What each choice is called; empty for a number or a switch."""
    return cast(dict[str, str], _extra(name).get("labels", {}))


def describe_setting(rulings: Value, name: str) -> str:
    value = getattr(rulings, name)
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return f"{value:,}" if isinstance(value, int) else labels_of(name)[value]


def settings_in(rulings: Value) -> list[Setting]:
    defaults = HouseRules()
    return [
        Setting(
            name=name,
            title=str(field.title),
            group=group_of(name),
            value=describe_setting(rulings, name),
            default=describe_setting(defaults, name),
        )
        for name, field in type(rulings).model_fields.items()
        if name in PLAIN_SETTINGS
    ]


def _extra(name: str) -> dict[str, object]:
    return cast(dict[str, object], HouseRules.model_fields[name].json_schema_extra)
