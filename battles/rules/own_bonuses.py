"""The bonuses that a forum has written for itself, each with why it applies."""

from collections.abc import Iterator

from battles.rules.records import Bonus
from battles.rules.sides import Side, enemy_of
from battles.rules.tally import Tally
from battles.rules.variants import VARIANTS
from warroom.core.own_bonuses import OwnBonus, Per, When
from warroom.core.words import counted

_KINDS = {"field": "on land", "naval": "at sea", "archery": "between archers"}


def own_bonuses(tally: Tally, side: Side, turn: int) -> Iterator[Bonus]:
    for rule in tally.rulings.bonuses:
        if _holds(rule.when, tally, side, turn):
            held = _held(rule.per, tally, side) if rule.per else 0
            times = min(held // rule.per.count, rule.per.at_most or held) if rule.per else 1
            yield Bonus(name=rule.name, amount=rule.points * times, source=_why(rule, held))


def last_timed_turn(tally: Tally) -> int:
    """After it, each side's own bonuses are the same in every turn."""
    return max((it.when.until_turn or 0 for it in tally.rulings.bonuses), default=0)


def _holds(when: When, tally: Tally, side: Side, turn: int) -> bool:
    leader = VARIANTS[tally.kind].leading_house(tally.host(side)).house
    return (
        when.side in (None, side)
        and when.kind in (None, tally.kind)
        and (when.ground is None or _are_alike(when.ground, tally.ground or ""))
        and (when.house is None or _are_alike(when.house, leader))
        and (when.until_turn is None or turn <= when.until_turn)
        and (when.outnumbered is None or when.outnumbered == _is_outnumbered(tally, side))
    )


def _is_outnumbered(tally: Tally, side: Side) -> bool:
    own, other = (
        sum(VARIANTS[tally.kind].line_up(tally.host(it), tally.rulings).values())
        for it in (side, enemy_of(side))
    )
    return own < other


def _held(per: Per, tally: Tally, side: Side) -> int:
    return sum(it for name, it in tally.host(side).goods.items() if _are_alike(name, per.good))


def _are_alike(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def _why(rule: OwnBonus, held: int) -> str:
    when, reasons = rule.when, []
    if rule.per:
        most = f", up to {rule.points * rule.per.at_most:+}" if rule.per.at_most else ""
        each = f"{rule.points:+} for each full {rule.per.count:,}{most}"
        reasons.append(f"{held:,} {rule.per.good}, {each}")
    told = (
        when.side and f"the {when.side}",
        when.kind and _KINDS[when.kind],
        when.ground and f"the ground is {when.ground}",
        when.house and f"{when.house} leads",
        when.outnumbered is not None and f"{'' if when.outnumbered else 'not '}outnumbered",
        when.until_turn and f"for the first {counted(when.until_turn, 'turn')}",
    )
    return "; ".join([*reasons, *(str(it) for it in told if it)]) or "a house rule"
