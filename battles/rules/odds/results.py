"""The odds, and adding them up from the ways in which a battle can end."""

from dataclasses import dataclass
from math import sqrt
from typing import Literal

import numpy as np

from battles.rules.odds.arrays import Chances, Counts
from battles.rules.odds.limits import MAX_SPREAD, TooManyStates
from battles.rules.sides import SIDES, Result, Side

_MERGED_PAST = 2_000  # endings, which would otherwise be kept until the last turn
_COUNTS_TO_A_SORT = 10  # empty counters take as long as one ending takes to sort


@dataclass(frozen=True)
class Odds:
    attacker: float
    defender: float
    draw: float
    method: Literal["exact", "simulated"]
    margin: float  # 95% half-width of a simulated chance; 0 if exact
    expected_turns: float  # still to be fought
    expected_standing: dict[Side, float]
    spread: dict[Side, list[tuple[int, float]]]  # troops standing at the end, with the chance


class Endings:
    def __init__(self) -> None:
        self._results: dict[Result, float] = {"attacker": 0.0, "defender": 0.0, "draw": 0.0}
        self._turns = 0.0
        self._standing: dict[Side, list[tuple[Counts, Chances]]] = {side: [] for side in SIDES}

    def add_result(self, result: Result, chance: float, turns: int) -> None:
        self._results[result] += float(chance)
        self._turns += float(chance) * turns

    def add_standing(self, side: Side, troops: Counts, chances: Chances) -> None:
        possible = chances > 0
        part = troops[possible], chances[possible]
        self._standing[side].append(_merged(*part) if len(part[0]) > _MERGED_PAST else part)

    def odds(self, *, samples: int = 0) -> Odds:
        # Dividing by the total turns counts of samples into chances, and keeps a certainty at 1.
        total = sum(self._results.values())
        spreads = {side: self._spread(side) for side in SIDES}
        return Odds(
            attacker=self._results["attacker"] / total,
            defender=self._results["defender"] / total,
            draw=self._results["draw"] / total,
            method="simulated" if samples else "exact",
            # That of an even chance, the widest, so that one figure holds for all three.
            margin=1.96 * sqrt(0.25 / samples) if samples else 0.0,
            expected_turns=self._turns / total,
            expected_standing={
                side: float((troops * chances).sum()) for side, (troops, chances) in spreads.items()
            },
            spread={
                side: list(zip(troops.tolist(), chances.tolist(), strict=True))
                for side, (troops, chances) in spreads.items()
            },
        )

    def _spread(self, side: Side) -> tuple[Counts, Chances]:
        troops, chances = map(np.concatenate, zip(*self._standing[side], strict=True))
        distinct, merged = _merged(troops, chances)
        return distinct, merged / merged.sum()


def _merged(troops: Counts, chances: Chances) -> tuple[Counts, Chances]:
    """Each number of troops once, in order, with all its chance."""
    if troops.max() < _COUNTS_TO_A_SORT * len(troops):
        by_troops = np.bincount(troops, chances)
        distinct = np.flatnonzero(by_troops > 0)
        merged = by_troops[distinct]
    else:
        distinct, place = np.unique(troops, return_inverse=True)
        merged = np.bincount(place, chances)
    if len(distinct) > MAX_SPREAD:
        raise TooManyStates
    return distinct, np.asarray(merged, np.float64)
