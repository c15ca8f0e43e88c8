"""The forum's own rules in words, for the rules page and for a preview."""

from collections.abc import Sequence
from typing import Any

from django import template

from battles.rulebook.realm import good_names
from battles.rules.sides import SIDES
from ledgers.models import Good
from warroom.core.own_bonuses import OwnBonus
from warroom.core.words import as_chance, listed

register = template.Library()

_NOTHING_TO_TELL = {"–", "+0", as_chance(0)}


@register.simple_tag
def in_sentences(bonuses: Sequence[OwnBonus]) -> list[tuple[str, str]]:
    goods = good_names() if bonuses else {}
    return [(it.name, it.sentence(goods)) for it in bonuses]


@register.simple_tag
def goods_that_share_losses() -> str:
    return listed(Good.objects.filter(shares_losses=True))


@register.filter
def side_by_side(sample: dict[str, Any]) -> list[tuple[str, str, str]]:
    """Each figure of a sample battle, under the old rules and the new."""
    old, new = (_figures(sample[it], sample["troops"]) for it in ("old", "new"))
    rows = [(label, old.get(label, "–"), new.get(label, "–")) for label in old | new]
    return [row for row in rows if row[0].endswith("wins") or set(row[1:]) - _NOTHING_TO_TELL]


def _figures(outcome: dict[str, Any], troops: str) -> dict[str, str]:
    if "no_odds" in outcome:
        return {}
    figures = {f"The {side} wins": as_chance(outcome[side]) for side in SIDES}
    figures |= {"A draw": as_chance(outcome["draw"]), "Turns": f"{outcome['turns']:,.1f}"}
    for side in SIDES:
        figures[f"{troops.capitalize()} that the {side} loses"] = f"{outcome['losses'][side]:,.0f}"
    for side in SIDES:
        figures[f"The {side}'s own bonuses in turn 1"] = f"{outcome['own_bonuses'][side]:+}"
    return figures
