"""What differs between two versions of a tally, in words."""

from collections.abc import Iterator, Mapping

from battles.rules.sides import SIDES, Side
from battles.rules.tally import Tally


def tally_changes(old: Tally, new: Tally) -> list[str]:
    changes = [*_differences(_place(old), _place(new))]
    for side in SIDES:
        found = _differences(_facts(old, side), _facts(new, side))
        changes += [f"{side.title()}: {it}" for it in found]
    return changes


def _place(tally: Tally) -> dict[str, str]:
    return {"Homeland": str(tally.homeland), "Ground": tally.ground or "none"}


def _facts(tally: Tally, side: Side) -> dict[str, str]:
    """Each thing that a side has, with what is said of it."""
    host, is_at_sea = tally.host(side), tally.kind == "naval"
    facts = {}
    for it in host.forces:
        size = f"{it.ships:,} ships with {it.men:,} men" if is_at_sea else f"{it.men:,} men"
        rating = f"Sea {it.sea}" if is_at_sea else f"Strength {it.strength}"
        facts[it.house] = ", ".join([size, rating, *["in its homeland"] * it.native])
    facts |= {f"{it.name} in command": (it.title or "").title() for it in host.commanders}
    facts |= {f"the dragon {it.name}": it.size for it in host.dragons}
    for name in dict.fromkeys(it.name for it in host.modifiers):
        amounts = (f"{it.amount:+}" for it in host.modifiers if it.name == name)
        facts[f"the modifier {name}"] = ", ".join(amounts)
    facts |= {f"{slug} for a bonus": f"{amount:,}" for slug, amount in host.goods.items()}
    if host.royal:
        facts["the Royal bonus"] = ""
    return facts | {"scorpions": f"{host.scorpions:,}"}


def _differences(old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[str]:
    for name in dict.fromkeys([*old, *new]):
        if name not in new:
            yield f"no longer has {name}"
        elif name not in old:
            yield f"now has {name} ({new[name]})" if new[name] else f"now has {name}"
        elif old[name] != new[name]:
            before, after = old[name].split(", "), new[name].split(", ")
            was = ", ".join(it for it in before if it not in after) or "not so"
            now = ", ".join(it for it in after if it not in before) or "not so"
            yield f"{name}: {was} → {now}"
