"""The house rules as the page of a battle tells them: only those that its rule system reads."""

from dataclasses import replace

from battles.rules.systems import RuleSystem
from warroom.core.rulings import MORALE, Rulings
from warroom.world.selectors import Setting, group_of, settings_in

ONLY_BY_MORALE = tuple(
    name for name in Rulings.model_fields if name != "bonuses" and group_of(name) == MORALE
)
NOT_BY_MORALE = (
    *("unit_percent", "fodder_percent", "unit_basis"),
    *("troop_step", "troop_points", "troop_bonus"),
)
TITLES_BY_MORALE = {"fodder_spares_last_man": "The winner of a turn keeps its last man"}


def changed_settings(rules: RuleSystem, rulings: Rulings) -> list[Setting]:
    changed = [it for it in settings_in(rulings) if it.value != it.default]
    if not rules.has_morale:
        return [it for it in changed if it.name not in ONLY_BY_MORALE]
    return [
        replace(
            it, title=TITLES_BY_MORALE.get(it.name, it.title), value=it.value.replace(" Troop,", "")
        )
        for it in changed
        if it.name not in NOT_BY_MORALE
    ]
