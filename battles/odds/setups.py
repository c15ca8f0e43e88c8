"""A sandbox battle, read from a query string and written back as the shortest one."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import Any
from urllib.parse import urlencode

from django import forms
from pydantic import ValidationError

from battles.odds.armies import ArmyForm
from battles.odds.own_bonuses import (
    Bonuses,
    PackedBonuses,
    goods_counted,
    grounds_counted,
    pack,
    unpack,
)
from battles.odds.reckoning import Position
from battles.rules.limits import MAX_TURNS
from battles.rules.orders import Orders
from battles.rules.sides import SIDES, Side
from battles.rules.state import State
from battles.rules.systems import GUIDE, SYSTEMS, RuleSystem, rules_for
from battles.rules.tally import Tally
from battles.selectors.house_rules import NOT_BY_MORALE, ONLY_BY_MORALE, TITLES_BY_MORALE
from warroom.core.rulings import CAMPAIGN, SIEGES, TAVERN, Rulings
from warroom.core.values import plain_message
from warroom.web.fields import Number
from warroom.world.selectors import group_of, labels_of
from warroom.world_pages.actions import setting_field

# The settings that can change a battle between two single Houses.
_RULES = [
    *(
        name
        for name in Rulings.model_fields
        if name not in ("allied_losses", "retreat_days", "bonuses")
        and group_of(name) not in (SIEGES, CAMPAIGN, TAVERN)
    ),
    "archer_percent",
]
_EXAMPLE = {
    "attacker-men": "10,000",
    "attacker-ships": "100",
    "defender-men": "8,000",
    "defender-ships": "80",
    "defender-strength": "4",
}


def example_query(rulings: Rulings) -> dict[str, str]:
    """What an empty sandbox starts from."""
    rules = {name: str(getattr(rulings, name)) for name in _RULES}
    return _EXAMPLE | rules | {"bonuses": pack(rulings.bonuses)}


def rules_query(rulings: Rulings) -> dict[str, str]:
    """Those that differ from the game's defaults."""
    changed = rulings.model_dump(exclude_defaults=True)
    return {name: str(changed[name]) for name in _RULES if name in changed}


def _systems() -> list[tuple[str, str]]:
    return list({it.name: it.name.capitalize() for it in SYSTEMS.values()}.items())


class GroundForm(forms.Form):
    system = forms.ChoiceField(label="Rule system", choices=_systems, initial=GUIDE.name)
    kind = forms.ChoiceField(
        label="Kind of battle",
        choices=[("field", "Open field"), ("naval", "At sea"), ("archery", "Archers alone")],
        initial="field",
    )
    homeland = forms.TypedChoiceField(
        label="Homeland bonus for natives",
        choices=[("", "None"), *((rating, f"+{rating}") for rating in range(1, 6))],
        coerce=int,
        empty_value=None,
        required=False,
    )
    seed = Number(label="Seed of the sample battle", min_value=1, required=False)
    after_turn = Number(
        label="Turns already fought", min_value=0, max_value=MAX_TURNS, required=False
    )
    ground = forms.ChoiceField(required=False)
    bonuses = PackedBonuses(required=False)

    def __init__(self, query: dict[str, str], grounds: Sequence[str] = ()) -> None:
        """`grounds` are those that a bonus counts. Any other is the same as none."""
        ground = query.get("ground", "").casefold()
        typed = {"kind": "field", "system": GUIDE.name} | query
        super().__init__(typed | {"ground": ground if ground in grounds else ""}, label_suffix="")
        choices = [("", "Any other"), *((it, it.capitalize()) for it in grounds)]
        self.fields["ground"] = forms.ChoiceField(label="Ground", choices=choices, required=False)
        self.fields["ground"].widget.is_expected = True
        self.has_grounds = bool(grounds)


class RulesForm(forms.Form):
    """A setting that is left out has the game's default, so a link outlasts the house rules."""

    def __init__(self, query: dict[str, str]) -> None:
        defaults = dict(Rulings())
        super().__init__(defaults | query, label_suffix="")
        for name in _RULES:
            self.fields[name] = setting_field(name)
            self.fields[name].initial = defaults[name]
        if query.get("battle_system") == "morale":
            for name, title in TITLES_BY_MORALE.items():
                self.fields[name].label = title

    def clean(self) -> dict[str, Any]:
        try:
            Rulings.model_validate(self.cleaned_data)
        except ValidationError as error:
            for fault in error.errors():
                self.add_error(str(fault["loc"][0]), plain_message(fault))
        return self.cleaned_data

    def groups(self) -> list[tuple[str, list[tuple[forms.BoundField, str]]]]:
        """Each field comes with the rule system that alone reads it, if only one does."""
        only = dict.fromkeys(ONLY_BY_MORALE, "morale") | dict.fromkeys(NOT_BY_MORALE, GUIDE.name)
        del only["battle_system"]
        return [
            (group, [(self[it], only.get(it, "")) for it in names])
            for group, names in groupby(_RULES, group_of)
        ]


def is_a_setting(key: str) -> bool:
    """Of a battle, and not something that a forum added to the link."""
    side, _, name = key.partition("-")
    is_an_armys = side in SIDES and name in ArmyForm.base_fields
    return is_an_armys or key in GroundForm.base_fields or key in _RULES


class Setup:
    def __init__(self, query: dict[str, str], offered: Bonuses = ()) -> None:
        """The form offers the forum's bonuses, `offered`, where the query has none."""
        if query.get("system") in labels_of("battle_system"):
            query = query | {"battle_system": query["system"], "system": GUIDE.name}
        self.bonuses = unpack(query.get("bonuses", "").strip()) or ()
        self.offered = self.bonuses or offered
        self.ground = GroundForm(query, grounds_counted(self.offered))
        self.rules = RulesForm(query)
        self.armies = {side: ArmyForm(query, side, goods_counted(self.offered)) for side in SIDES}
        self._forms: list[forms.Form] = [self.ground, *self.armies.values(), self.rules]

    @cached_property
    def position(self) -> Position | None:
        """None if any value is wrong, and then its field says why."""
        if any(form.errors for form in self._forms):
            return None
        ground = self.ground.cleaned_data
        kind, rulings = ground["kind"], Rulings(**self.rules.cleaned_data, bonuses=self.bonuses)
        attacker, defender = (form.host(kind, rulings) for form in self.armies.values())
        if attacker is None or defender is None:
            return None
        if attacker.royal and defender.royal:
            self.armies["defender"].add_error("royal", "Only one side can fight for the King.")
            return None
        tally = Tally(
            kind=kind,
            rulings=rulings,
            homeland=ground["homeland"],
            ground=ground["ground"] or None,
            attacker=attacker,
            defender=defender,
        )
        is_named = ground["system"] != GUIDE.name
        rules = rules_for(ground["system"] if is_named else rulings.battle_system)
        at_morale = self._by_side("retreat_at_morale") if rules.has_morale else {}
        orders = Orders(self._by_side("retreat_at"), at_morale)
        return Position.under(rules, tally, self._opening(rules, tally), orders)

    def _opening(self, rules: RuleSystem, tally: Tally) -> State:
        state = rules.start(tally, self.ground.cleaned_data["after_turn"] or 0)
        if not state.morale:
            return state
        return state.model_copy(update={"morale": state.morale | self._by_side("morale")})

    def _by_side(self, name: str) -> dict[Side, int]:
        return {side: it for side, form in self.armies.items() if (it := form.cleaned_data[name])}

    @property
    def packed_offer(self) -> str:
        return pack(self.offered)

    @property
    def seed(self) -> int | None:
        seed: int | None = self.ground.cleaned_data["seed"]
        return seed

    def values(self) -> dict[str, str]:
        """For a valid setup: only what differs from a blank form."""
        return {
            form.add_prefix(name): "on" if value is True else str(value)
            for form in self._forms
            for name, value in form.cleaned_data.items()
            if (value or None) != (form.fields[name].initial or None)
        }

    def query(self, **changes: object) -> str:
        return urlencode(self.values() | changes)
