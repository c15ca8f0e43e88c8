"""A side's goods in a battle: those that its tally shows, and those that fall with its men."""

from collections import Counter
from collections.abc import Mapping

from battles.rules.own_bonuses import goods_that_count
from battles.rules.roster import Baggage, Roster, losses_by_force
from battles.rules.sides import SIDES
from battles.rules.state import State
from battles.rules.tally import MAX_MEN, Host, Tally

Goods = Counter[tuple[int, str]]  # by force and slug


def with_baggage(tally: Tally, roster: Roster, baggage: Baggage) -> tuple[Tally, Roster]:
    hosts: dict[str, Host] = {}
    for side in SIDES:
        held: Counter[str] = Counter()
        for line in roster.sides[side].forces:
            held.update(baggage.held.get(line.force_id, {}))
        goods = goods_that_count(tally, side, {it: min(held[it], MAX_MEN) for it in held})
        hosts[side] = tally.host(side).model_copy(update={"goods": goods})
    return tally.model_copy(update=hosts), roster.model_copy(update={"baggage": baggage})


def goods_lost(tally: Tally, roster: Roster, state: State) -> Goods:
    """The share that a force lost of its men, or a fleet of its ships, rounded down."""
    lost: Goods = Counter()
    for side in SIDES if roster.baggage.sharing else ():
        losses = losses_by_force(tally, roster, state, side)
        for line in roster.sides[side].forces:
            pk, size = line.force_id, line.ships or line.men
            fallen = losses.ships.get(pk, 0) if line.ships else losses.men[pk]
            for slug, amount in roster.baggage.held.get(pk, {}).items():
                if fallen and slug in roster.baggage.sharing:
                    lost[pk, slug] = amount * fallen // size
    return lost


def with_more(baggage: Baggage, more: Mapping[tuple[int, str], int]) -> Baggage:
    """For a later phase, once a correction has changed what the forces lost before it."""
    held = {pk: dict(goods) for pk, goods in baggage.held.items()}
    for (pk, slug), amount in more.items():
        if pk in held:
            held[pk][slug] = max(held[pk].get(slug, 0) + amount, 0)
    return baggage.model_copy(update={"held": held})
