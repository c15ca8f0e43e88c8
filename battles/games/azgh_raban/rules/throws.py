"""One player's roll, and what the special rules make of it."""

from typing import Literal, NamedTuple

from battles.games.azgh_raban.rules.splits import WAR_POINTS

FACES = 100
SWING = 50
_BEYOND_ANY_TOTAL = 1_000

BeardRule = Literal["exact_total", "natural"]
Feat = Literal["perfect_strike", "durins_beard", "binaskath"]
FEAT_NAMES: dict[Feat, str] = {
    "perfect_strike": "Perfect strike",
    "durins_beard": "Durin's beard",
    "binaskath": "Binaskath",
}


class Points(NamedTuple):
    rule: str
    amount: int


DWARROWS_ADVANTAGE = Points("Dwarrow's advantage", 5)
COWARDS_WAY = Points("Coward's way", -SWING)
CARRIED: dict[Feat | None, tuple[Points, ...]] = {
    None: (),
    "perfect_strike": (Points("last round's Perfect strike", SWING),),
    "binaskath": (Points("last round's Binaskath", -SWING),),
    "durins_beard": (),
}


class Throw(NamedTuple):
    roll: int
    pool: int
    points: tuple[Points, ...]  # those that counted
    total: int
    feat: Feat | None

    @property
    def rank(self) -> int:
        """The higher rank wins the round."""
        if self.feat == "durins_beard":
            return _BEYOND_ANY_TOTAL
        return -_BEYOND_ANY_TOTAL if self.feat == "binaskath" else self.total

    @property
    def feat_name(self) -> str:
        return FEAT_NAMES[self.feat] if self.feat else ""


def throw(roll: int, pool: int, points: tuple[Points, ...], beard_rule: BeardRule) -> Throw:
    if roll == 1:
        return Throw(roll, pool, (), 1, "binaskath")
    other_points = sum(it.amount for it in points)
    total = roll + pool + other_points
    if roll == FACES and pool == WAR_POINTS and (beard_rule == "natural" or not other_points):
        return Throw(roll, pool, points, total, "durins_beard")
    return Throw(roll, pool, points, total, "perfect_strike" if total == 100 else None)
