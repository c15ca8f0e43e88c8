"""The house rules in words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from django.db.models import QuerySet

from warroom.core.house_rules import PLAIN_SETTINGS, HouseRules
from warroom.core.values import Value
from warroom.world.models import StaffLogEntry

RULES_CHANGED = "Changed the house rules. "  # opens the entry in the staff log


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


def changes_in_words(
    before: HouseRules, after: HouseRules, goods: Mapping[str, str] | None = None
) -> list[str]:
    """`goods` are names by slug."""
    changes = [
        f"{field.title}: {describe_setting(before, name)} → {describe_setting(after, name)}"
        for name, field in HouseRules.model_fields.items()
        if name in PLAIN_SETTINGS and getattr(before, name) != getattr(after, name)
    ]
    for verb, rules, others in (("Removed", before, after), ("Added", after, before)):
        changes += [
            f"{verb} the bonus “{it.name}”: {it.sentence(goods)}"
            for it in rules.bonuses_not_in(others)
        ]
    if not changes and before.bonuses != after.bonuses:
        return ["The bonuses are in another order"]
    return changes


def logged_changes() -> QuerySet[StaffLogEntry]:
    """None tells of a House's ledger or a topic, so anyone may read them."""
    # Saying so lets an index pass over the many lines about topics.
    return StaffLogEntry.objects.filter(topic_id=None, summary__startswith=RULES_CHANGED)


def lines_of(entry: StaffLogEntry) -> list[str]:
    return re.split("; (?![^“]*”)", entry.summary.removeprefix(RULES_CHANGED))


def _extra(name: str) -> dict[str, object]:
    return cast(dict[str, object], HouseRules.model_fields[name].json_schema_extra)
