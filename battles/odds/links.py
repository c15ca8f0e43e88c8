"""A real battle as a link to the sandbox."""

from urllib.parse import urlencode

from django.urls import reverse

from battles.odds.own_bonuses import good_key, grounds_counted, pack
from battles.odds.setups import rules_query
from battles.rules.own_bonuses import last_timed_turn
from battles.rules.sides import SIDES, Side
from battles.rules.state import State
from battles.rules.systems import RuleSystem
from battles.rules.tally import Tally
from battles.rules.variants import VARIANTS


def sandbox_link(tally: Tally, rules: RuleSystem, opening: State | None = None) -> str:
    """The armies as they were drawn up. A link gets passed on, so it holds no sealed order.

    `opening` is for a tally that was drawn after the first turn.
    """
    ground = {"system": rules.name, "kind": tally.kind, "homeland": tally.homeland}
    armies = {f"{side}-{name}": it for side in SIDES for name, it in _army(tally, side).items()}
    given = ground | armies | _own_bonuses(tally) | (_carried(tally, opening) if opening else {})
    query = {name: "on" if it is True else it for name, it in given.items() if it}
    return f"{reverse('sandbox')}?{urlencode(query | rules_query(tally.rulings))}"


def _own_bonuses(tally: Tally) -> dict[str, object]:
    bonuses, ground = tally.rulings.bonuses, (tally.ground or "").casefold()
    goods = {
        f"{side}-{good_key(good.casefold())}": held
        for side in SIDES
        for good, held in tally.host(side).goods.items()
    }
    counted = ground if ground in grounds_counted(bonuses) else ""
    return {"ground": counted, **goods, "bonuses": pack(bonuses)}


def _carried(tally: Tally, opening: State) -> dict[str, object]:
    """What a battle keeps when it changes shape."""
    if not opening.turns_played:
        return {}
    morale = {f"{side}-morale": it for side, it in (opening.morale or {}).items()}
    return {**morale, "after_turn": opening.turns_played if last_timed_turn(tally) else 0}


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
