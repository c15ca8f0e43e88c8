"""Exact odds, where no dragon burns.

Troops then follow from the turns that each side has lost, so those two numbers are the axes of a
grid. While bonuses still change, each cell holds the joint chance of both sides' morale. After
that a side's morale depends only on how many more turns it loses, so the two are found apart.
"""

import numpy as np

from battles.rules.morale.odds.endings import AfterTurn, settle
from battles.rules.morale.odds.fight import Army, Fight
from battles.rules.morale.odds.gaps import Gaps
from battles.rules.odds.arrays import Chances, Counts
from battles.rules.odds.limits import TooManyStates
from battles.rules.odds.results import Endings, Odds

MAX_CELLS = 200_000
MAX_NUMBERS_AT_ONCE = 4_000_000  # this one bounds memory
MAX_PRODUCTS = 5_000_000_000  # multiplications, over all turns

# What a lost turn does to a side, by the morale that it is left with.
_ROUTED, _LEAVES, _STAYS = _FATES = range(3)


def exact_odds(fight: Fight) -> Odds:
    grid = _Grid(fight)
    cells, joint = np.zeros(1, np.int64), np.ones((1, 1, 1))
    for turn in range(1, fight.uneven_turns + 1):
        cells, joint = grid.play_turn(turn, cells, joint)
        if not len(cells):
            return grid.odds()
    grid.play_out(fight.uneven_turns, cells, joint)
    return grid.odds()


class _Grid:
    """A cell is a battle before a turn: the attacker's defeats so far, then the defender's.

    Among the cells of one turn, the first of those names it. Its `joint` is the chance of being
    there, by the morale that the attacker and the defender have lost.
    """

    def __init__(self, fight: Fight) -> None:
        self.fight, self.shape = fight, tuple(fight.most_defeats)
        self._products = 0
        if self.shape[0] * self.shape[1] > MAX_CELLS:
            raise TooManyStates
        self.defeats = np.indices(self.shape)
        # Each is by the loser of the cell's turn.
        self.troops = [self._troops_after(loser) for loser in (0, 1)]
        self.fates = np.zeros((2, len(_FATES), *self.shape))
        orders = np.array([it.retreat_at for it in fight.sides])[:, None, None]
        both_have_nerve = all(it.nerve > 0 for it in fight.sides)
        self.goes_on = np.stack([(it > orders).all(axis=0) for it in self.troops]) & both_have_nerve

    def _troops_after(self, loser: int) -> Counts:
        fight, rows = self.fight, []
        for side, army in enumerate(fight.sides):
            lost = self.defeats[side] * fight.losers_loss
            lost += self.defeats[1 - side] * fight.winners_loss
            # A side that should have none, and still fights, has had its last man spared.
            rows.append(fight.after_clash(np.maximum(army.troops - lost, 1), side == loser))
        return np.stack(rows)

    def _spend(self, products: int, numbers: int) -> None:
        self._products += products
        if self._products > MAX_PRODUCTS or numbers > MAX_NUMBERS_AT_ONCE:
            raise TooManyStates

    def play_turn(self, turn: int, cells: Counts, joint: Chances) -> tuple[Counts, Chances]:
        gaps, armies, sizes = self.fight.gaps(turn), self.fight.sides, joint.shape[1:]
        grown = [
            max(min(size + int(it.sizes.max(initial=0)), army.nerve), 1)
            for size, it, army in zip(sizes, gaps, armies, strict=True)
        ]
        self._spend(joint.size * sum(grown), 2 * len(cells) * grown[0] * grown[1])
        following = np.union1d(cells, cells + 1)
        after = np.zeros((len(following), *grown))
        at = cells, turn - 1 - cells
        for loser in (0, 1):
            fates = _fates(armies[loser], gaps[loser], sizes[loser])
            self.fates[loser][:, *at] = fates @ joint.sum(axis=2 - loser).T
            step = _step(gaps[loser], sizes[loser], grown[loser])
            moved = joint @ step if loser else step.T @ joint
            moved *= self.goes_on[loser][at][:, None, None]
            to = np.searchsorted(following, cells + 1 - loser)
            after[to, : moved.shape[1], : moved.shape[2]] += moved
        is_reached = after.any(axis=(1, 2))
        return following[is_reached], after[is_reached]

    def play_out(self, played: int, cells: Counts, joint: Chances) -> None:
        """All the turns that are left, which have the same chances."""
        gaps, size = self.fight.gaps(played + 1), self.shape[0] * self.shape[1]
        self._spend(4 * len(cells) * size * max(joint.shape[1:]), len(cells) * size)
        self._spend(4 * joint.size * sum(self.shape), 0)
        paths = self._paths(played, cells, [float(it.chances.sum()) for it in gaps])
        (fates_a, stays_a), (fates_d, stays_d) = (
            self._over_defeats(side, gaps[side], joint.shape[1 + side]) for side in (0, 1)
        )
        for first, chances, reached in zip(cells, joint, paths, strict=True):
            second = played - first
            rows, columns = self.shape[0] - first, self.shape[1] - second
            attacker_loses = fates_a[:, :rows] @ (chances @ stays_d[:columns].T)
            defender_loses = (stays_a[:rows] @ chances) @ fates_d[:, :columns].transpose(0, 2, 1)
            both = np.stack([attacker_loses, defender_loses])
            self.fates[..., first:, second:] += both * reached[first:-1, second:-1]

    def _paths(self, played: int, cells: Counts, loses: list[float]) -> Chances:
        """From each of these cells, the chance of coming to any other if morale never failed."""
        rows, columns = self.shape
        paths = np.zeros((len(cells), rows + 1, columns + 1))
        paths[np.arange(len(cells)), cells, played - cells] = 1
        onward = [chance * goes_on for chance, goes_on in zip(loses, self.goes_on, strict=True)]
        for turns in range(played, self.fight.most_turns):
            first = np.arange(max(turns - columns + 1, 0), min(turns + 1, rows))
            second = turns - first
            here = paths[:, first, second]
            if not here.any():
                break
            paths[:, first + 1, second] += here * onward[0][first, second]
            paths[:, first, second + 1] += here * onward[1][first, second]
        return paths

    def _over_defeats(self, side: int, gaps: Gaps, size: int) -> tuple[Chances, Chances]:
        """By how many more turns it is known to lose, and by the morale that it has lost so far:

        the chance that it stays through them and meets each fate in the next, and that it stays.
        """
        army, count = self.fight.sides[side], self.shape[side]
        self._spend(4 * count * army.nerve**2, 4 * count * size)
        step = _step(gaps, army.nerve, army.nerve).T / (gaps.chances.sum() or 1)
        chances = np.vstack([_fates(army, gaps, army.nerve), np.ones(army.nerve)])
        found = np.empty((len(chances), count, size))
        for defeats in range(count):
            found[:, defeats] = chances[:, :size]
            chances = chances @ step
        return found[:-1], found[-1]

    def odds(self) -> Odds:
        endings, armies = Endings(), self.fight.sides
        turns = self.defeats.sum(axis=0) + 1
        for loser, army in enumerate(armies):
            # One morale stands for all that bring the same fate. The winner's has not changed it.
            left = {_ROUTED: 0, _LEAVES: army.retreat_at_morale, _STAYS: army.morale}
            for fate, chances in enumerate(self.fates[loser]):
                morale = np.array([[it.morale] for it in armies])
                morale[loser] = left[fate]
                met = chances > 0
                battles = AfterTurn(self.troops[loser][:, met], morale, turns[met], chances[met])
                settle(self.fight, battles, endings)
        return endings.odds()


def _fates(army: Army, gaps: Gaps, size: int) -> Chances:
    """The chance of losing a turn and meeting each fate, by the morale that is already lost."""
    left = army.morale - np.arange(size)[:, None] - gaps.sizes
    fate = (left > 0).astype(np.int64) + (left > army.retreat_at_morale)
    return np.stack([(fate == it) @ gaps.chances for it in _FATES])


def _step(gaps: Gaps, rows: int, columns: int) -> Chances:
    """The chance that a turn takes the morale lost from the row's number to the column's."""
    lost = np.arange(rows)[:, None] + gaps.sizes
    row, gap = np.nonzero(lost < columns)
    step = np.zeros((rows, columns))
    step[row, lost[row, gap]] = gaps.chances[gap]
    return step
