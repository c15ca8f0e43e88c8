from collections.abc import Mapping
from itertools import groupby
from typing import Any

from django import forms

from battles.rulebook.actions.base import RulesChange
from warroom.core.house_rules import PLAIN_SETTINGS
from warroom.world.selectors import group_of
from warroom.world_pages.actions import setting_field


class SetHouseRules(RulesChange):
    """Topics, duels and tourneys that are open keep the rules that they were opened with."""

    route = "rules/edit/"
    heading = "House rules"
    button = "Save the house rules"
    template = "world/house_rules.html"
    rests_on_the_rules = False

    def prepare(self) -> None:
        self.initial |= dict(self.before)
        # One that is left out keeps its value, so a form from an older release can still be sent.
        for name in PLAIN_SETTINGS:
            self.fields[name].required, self.fields[name].widget.is_expected = False, True

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        grouped = groupby(PLAIN_SETTINGS, group_of)
        return [(group, [self[name] for name in names]) for group, names in grouped]

    def changes(self, data: dict[str, Any]) -> Mapping[str, object]:
        """Only those that differ, so that a change made meanwhile to another setting stands."""
        return {
            name: data[name]
            for name in PLAIN_SETTINGS
            if data[name] not in (None, "", getattr(self.before, name))
        }


SetHouseRules.base_fields.update({name: setting_field(name) for name in PLAIN_SETTINGS})
