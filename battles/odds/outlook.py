"""The odds cut down to what pages and the API show, and small enough to keep."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from battles.rules.odds import Odds
from battles.rules.sides import SIDES, Result, Side
from warroom.core.words import as_chance

_BANDS = 10


@dataclass(frozen=True)
class Band:
    """The chance of losing from `least` to `most` troops."""

    least: int
    most: int
    chance: float

    @property
    def percent(self) -> str:
        return as_chance(self.chance)


@dataclass(frozen=True)
class SideOutlook:
    side: Side
    chance: float
    standing: int
    survivors: float
    losses: list[Band]

    @property
    def percent(self) -> str:
        return as_chance(self.chance)

    @property
    def whole_survivors(self) -> int:
        return round(self.survivors)


@dataclass(frozen=True)
class Outlook:
    chances: dict[Result, float]
    method: str
    margin: float
    turns: float
    sides: list[SideOutlook]  # empty for a breach, which is one roll

    @classmethod
    def of(cls, odds: Odds, standing: Mapping[Side, int] | None = None) -> Self:
        chances: dict[Result, float] = {
            "attacker": odds.attacker,
            "defender": odds.defender,
            "draw": odds.draw,
        }
        sides = [
            SideOutlook(
                side=side,
                chance=chances[side],
                standing=standing[side],
                survivors=odds.expected_standing[side],
                losses=_bands(standing[side], odds.spread[side]),
            )
            for side in SIDES
            if standing
        ]
        return cls(chances, odds.method, odds.margin, odds.expected_turns, sides)

    @property
    def percents(self) -> dict[Result, str]:
        return {result: as_chance(chance) for result, chance in self.chances.items()}

    @property
    def likeliest(self) -> float:
        """The chance of the longest bar, so that both sides are drawn to one scale."""
        return max(band.chance for side in self.sides for band in side.losses)

    @property
    def margin_points(self) -> float:
        return self.margin * 100


def _bands(standing: int, spread: Sequence[tuple[int, float]]) -> list[Band]:
    """By tenths of the side. Losing everyone is a band of its own."""
    edges = sorted({-(-standing * tenth // _BANDS) for tenth in range(_BANDS + 1)})
    return [
        Band(least, end - 1, sum(it for left, it in spread if least <= standing - left < end))
        for least, end in pairwise([*edges, standing + 1])
    ]
