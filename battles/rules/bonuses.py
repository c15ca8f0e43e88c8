"""The bonuses that a side adds to its dice, each with where it came from."""

from collections.abc import Iterator

from battles.rules.own_bonuses import own_bonuses
from battles.rules.records import Bonus
from battles.rules.sides import Side
from battles.rules.state import State
from battles.rules.tally import Commander, Tally
from battles.rules.variants import VARIANTS
from warroom.core.rulings import Rulings

_TITLES = {"king": "the King", "hand": "the Hand"}


def bonuses_for(tally: Tally, state: State, side: Side) -> tuple[Bonus, ...]:
    bonuses = [*_troop_bonus(tally, state, side), *fixed_bonuses(tally, side)]
    bonuses += own_bonuses(tally, side, state.turns_played + 1)
    return tuple(bonus for bonus in bonuses if bonus.amount)


def troop_points(men: int, rulings: Rulings) -> int:
    return men // rulings.troop_step * rulings.troop_points


def fixed_bonuses(tally: Tally, side: Side) -> Iterator[Bonus]:
    """Every bonus of the guide's but Troop, which alone can change from turn to turn."""
    variant, host, rulings = VARIANTS[tally.kind], tally.host(side), tally.rulings
    leader = variant.leading_house(host)
    for commander in host.commanders:
        yield _commander_bonus(commander, rulings)
    yield Bonus(
        name=variant.rating_name, amount=variant.rating(leader), source=f"{leader.house} leads"
    )
    if variant.has_land_bonuses(rulings):
        if tally.homeland and leader.native:
            source = f"{leader.house} is native to {tally.region or 'the region'}"
            yield Bonus(name="Homeland", amount=tally.homeland, source=source)
        if host.royal:
            yield Bonus(name="Royal", amount=rulings.royal_points, source="fights for the King")
    for modifier in host.modifiers:
        yield Bonus(name=modifier.name, amount=modifier.amount, source=modifier.reason)


def _troop_bonus(tally: Tally, state: State, side: Side) -> Iterator[Bonus]:
    variant, host, rulings = VARIANTS[tally.kind], tally.host(side), tally.rulings
    if not variant.has_land_bonuses(rulings):
        return
    if rulings.troop_bonus == "live":
        troops, men = state.hosts[side].standing, state.hosts[side].all_men
    else:
        troops, men = sum(variant.line_up(host, rulings).values()), host.men
    counted = variant.counted_for_troop_bonus(troops, men)
    source = f"{counted:,} men, +{rulings.troop_points} for each full {rulings.troop_step:,}"
    yield Bonus(name="Troop", amount=troop_points(counted, rulings), source=source)


def _commander_bonus(commander: Commander, rulings: Rulings) -> Bonus:
    points = rulings.crown_points if commander.title else rulings.commander_points
    times = rulings.dice_per_roll if rulings.commander_bonus == "per_die" else 1
    source = f"{commander.name}, {_TITLES[commander.title]}" if commander.title else commander.name
    return Bonus(name="Commander", amount=points * times, source=source)
