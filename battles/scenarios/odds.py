"""A scenario's odds, for programs and for people."""

from battles.rules.odds import Odds
from battles.rules.sides import SIDES
from battles.rules.tally import BattleKind
from battles.rules.variants import VARIANTS
from battles.scenarios.base import Played


def report_breach(odds: Odds, seconds: float) -> Played:
    lines = [
        f"The wall is breached: {_percent(odds.attacker, odds)}",
        f"The wall holds: {_percent(odds.defender, odds)}",
        _method(odds),
    ]
    return Played(_summary("breach", odds, seconds), lines)


def report_battle(kind: BattleKind, odds: Odds, seconds: float) -> Played:
    expected = {"expected_turns": odds.expected_turns, "expected_standing": odds.expected_standing}
    standing = ", ".join(f"{side} {odds.expected_standing[side]:,.0f}" for side in SIDES)
    lines = [
        f"The attacker wins: {_percent(odds.attacker, odds)}",
        f"The defender wins: {_percent(odds.defender, odds)}",
        f"A draw: {_percent(odds.draw, odds)}",
        f"Expected turns: {odds.expected_turns:,.1f}",
        f"Expected {VARIANTS[kind].troops} standing: {standing}",
        _method(odds),
    ]
    return Played(_summary(kind, odds, seconds) | expected, lines)


def _summary(kind: str, odds: Odds, seconds: float) -> dict[str, object]:
    chances = {"attacker": odds.attacker, "defender": odds.defender, "draw": odds.draw}
    how = {"method": odds.method, "margin": odds.margin, "seconds": seconds}
    return {"kind": kind, **chances, **how}


def _percent(chance: float, odds: Odds) -> str:
    """Neither rounding nor sampling may make an outcome look certain."""
    if odds.method == "exact" and chance in (0, 1):
        return f"{chance:.0%}"
    if chance < 0.001:
        return "under 0.1%"
    return "over 99.9%" if chance > 0.999 else f"{chance:.1%}"


def _method(odds: Odds) -> str:
    if odds.method == "exact":
        return "These odds are exact."
    return (
        "These odds are simulated, since exact ones would take too many states. "
        f"Each chance is within {odds.margin * 100:.1f} points, 19 times in 20."
    )
