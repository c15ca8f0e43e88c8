"""A real battle as a link to the sandbox."""

from urllib.parse import urlencode

from django.urls import reverse

from battles.odds.setups import rules_query
from battles.rules.sides import SIDES, Side
from battles.rules.systems import RuleSystem
from battles.rules.tally import Tally
from battles.rules.variants import VARIANTS


def sandbox_link(tally: Tally, rules: RuleSystem) -> str:
    """The armies as they were drawn up. A link gets passed on, so it holds no sealed order."""
    ground = {"system": rules.name, "kind": tally.kind, "homeland": tally.homeland}
    armies = {f"{side}-{name}": it for side in SIDES for name, it in _army(tally, side).items()}
    query = {name: "on" if it is True else it for name, it in (ground | armies).items() if it}
    return f"{reverse('sandbox')}?{urlencode(query | rules_query(tally.rulings))}"


def _army(tally: Tally, side: Side) -> dict[str, object]:
    """Allies become one army, with the ratings of the House that leads them."""
    host, rulings = tally.host(side), tally.rulings
    leader = VARIANTS[tally.kind].leading_house(host)
    crowned = sum(bool(it.title) for it in host.commanders)
    # The sandbox has one crown a side, so a second is a commander with a bonus.
    times = rulings.dice_per_roll if rulings.commander_bonus == "per_die" else 1
    more_crowns = max(crowned - 1, 0) * times * (rulings.crown_points - rulings.commander_points)
    sizes = [it.size for it in host.dragons]
    return {
        "name": leader.house,
        "men": host.men,
        "ships": sum(it.ships for it in host.forces),
        "strength": leader.strength,
        "sea": leader.sea,
        "native": leader.native,
        "commanders": len(host.commanders) - bool(crowned),
        "crown": bool(crowned),
        "royal": host.royal,
        "scorpions": host.scorpions,
        "modifier": sum(it.amount for it in host.modifiers) + more_crowns,
        **{size: sizes.count(size) for size in sizes},
    }
