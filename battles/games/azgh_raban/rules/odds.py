"""Exact odds. Each round counts all 10,000 pairs of rolls, as the game's own `throw` scores them.

Between rounds only the wins so far and each player's last feat matter, so there are few states,
and one pass can carry every split of the first player at once.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from battles.games.azgh_raban.rules.game import ROUNDS, Game, winner_by_rounds
from battles.games.azgh_raban.rules.splits import WAR_POINTS, Split
from battles.games.azgh_raban.rules.throws import CARRIED, FACES, BeardRule, Feat, Points, throw

EVERY_SPLIT: list[Split] = [
    (first, second, WAR_POINTS - first - second)
    for second in range(WAR_POINTS + 1)
    for first in range(WAR_POINTS + 1 - second)
]

_FEATS = list(CARRIED)
_WINNERS = (0, None, 1)
_OUTCOMES = list(product(_WINNERS, _FEATS, _FEATS))
_PAIRS = FACES**2

Counts = NDArray[np.int64]
_State = tuple[tuple[int, int], Feat | None, Feat | None]


class Chances(NamedTuple):
    first: float
    second: float
    draw: float


def odds(game: Game, refuses: tuple[bool, bool] = (False, False)) -> Chances:
    """From the start of a game. `refuses` is who would refuse the third round at 0-2."""
    split = game.players[0].pools
    assert split is not None
    return odds_of_splits(game, [split], refuses)[0]


def odds_of_splits(
    game: Game, splits: Sequence[Split], refuses: tuple[bool, bool] = (False, False)
) -> list[Chances]:
    """With each of `splits` in turn as the first player's."""
    ended: dict[int | None, Counts] = {it: np.zeros(len(splits), np.int64) for it in _WINNERS}
    states: dict[_State, Counts] = {((0, 0), None, None): np.ones(len(splits), np.int64)}
    for index in range(ROUNDS):
        pools, which = np.unique([split[index] for split in splits], return_inverse=True)
        following: dict[_State, Counts] = defaultdict(lambda: np.zeros(len(splits), np.int64))
        ended = {winner: ways * _PAIRS for winner, ways in ended.items()}
        for (wins, *carried), ways in states.items():
            counts = _round(game, index, tuple(map(int, pools)), *carried)
            for outcome in np.flatnonzero(counts.any(axis=0)):
                winner, first, second = _OUTCOMES[outcome]
                now = wins[0] + (winner == 0), wins[1] + (winner == 1)
                reached = ways * counts[which, outcome]
                if "durins_beard" in (first, second):
                    ended[winner] += reached
                elif index == ROUNDS - 1 or (2 in now and refuses[now.index(0)]):
                    ended[winner_by_rounds(now)] += reached
                else:
                    following[now, first, second] += reached
        states = following
    first_wins, second_wins, draws = (ended[it] / _PAIRS**ROUNDS for it in (0, 1, None))
    if game.knock_out:
        share = _share_of_extra_rounds(game)
        first_wins, second_wins = first_wins + draws * share, second_wins + draws * (1 - share)
        draws = draws * 0
    return list(map(Chances, first_wins.tolist(), second_wins.tolist(), draws.tolist()))


def _round(
    game: Game, index: int, pools: tuple[int, ...], first: Feat | None, second: Feat | None
) -> Counts:
    theirs = game.players[1].pools
    assert theirs is not None
    points = game.standing_points(0) + CARRIED[first], game.standing_points(1) + CARRIED[second]
    return _outcomes(pools, theirs[index], points, game.beard_rule)


def _share_of_extra_rounds(game: Game) -> float:
    points = game.standing_points(0), game.standing_points(1)
    first, _, second = _outcomes((0,), 0, points, game.beard_rule).reshape(3, -1).sum(axis=1)
    return float(first / (first + second))


@lru_cache(maxsize=128)
def _outcomes(
    pools: tuple[int, ...],
    their_pool: int,
    points: tuple[tuple[Points, ...], tuple[Points, ...]],
    beard_rule: BeardRule,
) -> Counts:
    """For each of the first player's pools, how many pairs of rolls give each of `_OUTCOMES`."""
    their_ranks, their_feats = _throws(their_pool, points[1], beard_rule)
    rows = []
    for pool in pools:
        ranks, feats = _throws(pool, points[0], beard_rule)
        winner = np.sign(their_ranks - ranks[:, None]) + 1
        outcome = (winner * len(_FEATS) + feats[:, None]) * len(_FEATS) + their_feats
        rows.append(np.bincount(outcome.ravel(), minlength=len(_OUTCOMES)))
    return np.array(rows, np.int64)


@lru_cache(maxsize=2048)
def _throws(pool: int, points: tuple[Points, ...], beard_rule: BeardRule) -> tuple[Counts, Counts]:
    throws = [throw(roll, pool, points, beard_rule) for roll in range(1, FACES + 1)]
    return np.array([it.rank for it in throws]), np.array([_FEATS.index(it.feat) for it in throws])
