"""Which splits beat a given one, laid out for the practice page."""

from bisect import bisect
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from battles.games.azgh_raban.rules.game import Game
from battles.games.azgh_raban.rules.odds import EVERY_SPLIT, Chances, odds_of_splits
from battles.games.azgh_raban.rules.splits import WAR_POINTS, Split, written

# A split's edge is its chance to win less its chance to lose. The bands part at these edges.
_EDGES = (-0.15, -0.05, -1e-12, 1e-12, 0.05, 0.15)
_BAND_NAMES = (
    "Behind by over 15 points",
    "Behind by 5 to 15",
    "Behind by under 5",
    "Level",
    "Ahead by under 5",
    "Ahead by 5 to 15",
    "Ahead by over 15 points",
)
BEST_SHOWN = 5


@dataclass(frozen=True)
class Band:
    number: int
    name: str
    path: str  # SVG, with one unit for each war point
    splits: int


@dataclass(frozen=True)
class Answer:
    split: Split
    chances: Chances

    def __str__(self) -> str:
        return written(self.split)

    @property
    def edge(self) -> float:
        return self.chances.first - self.chances.second


@dataclass(frozen=True)
class Survey:
    bands: list[Band]
    best: list[Answer]
    ahead: int
    total: int = len(EVERY_SPLIT)


@lru_cache(maxsize=64)
def survey(game: Game) -> Survey:
    """Every split that the first player could bring, against the second player's."""
    answers = list(map(Answer, EVERY_SPLIT, odds_of_splits(game, EVERY_SPLIT)))
    runs: list[list[tuple[Split, int]]] = [[] for _ in _BAND_NAMES]
    for (_, band), run in groupby(answers, lambda it: (it.split[1], bisect(_EDGES, it.edge))):
        splits = [it.split for it in run]
        runs[band].append((splits[0], len(splits)))
    bands = [
        Band(
            number,
            _BAND_NAMES[number],
            "".join(f"M{x} {WAR_POINTS - y}h{width}v1h-{width}z" for (x, y, _), width in rows),
            sum(width for _, width in rows),
        )
        for number, rows in enumerate(runs)
        if rows
    ]
    best = sorted(answers, key=lambda it: -it.edge)[:BEST_SHOWN]
    return Survey(bands[::-1], best, sum(it.edge > _EDGES[3] for it in answers))
