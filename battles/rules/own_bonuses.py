"""The bonuses that a forum has written for itself, each with why it applies."""

from collections.abc import Iterator, Mapping

from battles.rules.records import Bonus
from battles.rules.sides import Side, enemy_of
from battles.rules.tally import Contingent, Tally
from battles.rules.variants import VARIANTS
from warroom.core.own_bonuses import KINDS, OwnBonus, Per, When
from warroom.core.words import counted


def own_bonuses(tally: Tally, side: Side, turn: int) -> Iterator[Bonus]:
    for rule in tally.rulings.bonuses:
        if _holds(rule.when, tally, side, turn):
            held = _held(rule.per, tally, side) if rule.per else 0
            times = min(held // rule.per.count, rule.per.at_most or held) if rule.per else 1
            why = _why(rule, held, _leader(tally, side).house)
            yield Bonus(name=rule.name, amount=rule.points * times, source=why)


def own_points(tally: Tally, side: Side, turn: int) -> int:
    return sum(it.amount for it in own_bonuses(tally, side, turn))


def goods_that_count(tally: Tally, side: Side, held: Mapping[str, int]) -> dict[str, int]:
    """Of goods by their slugs, those that earn the side a bonus. A tally shows no others."""
    counting = {
        it.per.good.casefold()
        for it in tally.rulings.bonuses
        if it.per
        and held.get(it.per.good.casefold(), 0) >= it.per.count
        and _holds(it.when, tally, side, 1)
    }
    return {slug: held[slug] for slug in sorted(counting)}


def last_timed_turn(tally: Tally) -> int:
    """After it, each side's own bonuses are the same in every turn."""
    return max((it.when.until_turn or 0 for it in tally.rulings.bonuses), default=0)


def _leader(tally: Tally, side: Side) -> Contingent:
    return VARIANTS[tally.kind].leading_house(tally.host(side))


def _goes_by(leader: Contingent, name: str) -> bool:
    names = (leader.house,) if leader.names_in_bonuses is None else leader.names_in_bonuses
    return any(_are_alike(it, name) for it in names)


def _holds(when: When, tally: Tally, side: Side, turn: int) -> bool:
    return (
        when.side in (None, side)
        and when.kind in (None, tally.kind)
        and (when.ground is None or _are_alike(when.ground, tally.ground or ""))
        and (when.house is None or _goes_by(_leader(tally, side), when.house))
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


def _why(rule: OwnBonus, held: int, leader: str) -> str:
    when, reasons = rule.when, []
    if rule.per:
        most = f", up to {rule.points * rule.per.at_most:+}" if rule.per.at_most else ""
        each = f"{rule.points:+} for each full {rule.per.count:,}{most}"
        reasons.append(f"{held:,} {rule.per.good_in_words}, {each}")
    told = (
        when.side and f"the {when.side}",
        when.kind and KINDS[when.kind],
        when.ground and f"the ground is {when.ground}",
        when.house and f"{leader} leads",
        when.outnumbered is not None and f"{'' if when.outnumbered else 'not '}outnumbered",
        when.until_turn and f"for the first {counted(when.until_turn, 'turn')}",
    )
    return "; ".join([*reasons, *(str(it) for it in told if it)]) or "a house rule"
