"""Exact odds, much faster than the table's, where every clash costs the same.

A side's troops then follow from the clashes won and from what the enemy's dragons have burned. So
the states of a turn form a grid, with nothing to sort or merge:

    chances[clashes that the attacker won, fire on the attacker, fire on the defender]
"""

import numpy as np

from battles.rules.odds.arrays import Chances, Counts
from battles.rules.odds.dragons import Dragons
from battles.rules.odds.fight import Fight
from battles.rules.odds.limits import MAX_GRID_STATES, Budget
from battles.rules.odds.results import Endings, Odds
from battles.rules.sides import SIDES

_PRODUCTS_A_STATE = 200  # in a matrix product, that take about as long as one state's turn


def fits_grid(fight: Fight) -> bool:
    spares = fight.rulings.fodder_spares_last_man and fight.fodder > 0
    return fight.rulings.unit_basis == "start" and not spares and not fight.houses


class _Fire:
    """One axis of the grid: each pair of troops burned so far and hits taken by the dragons."""

    def __init__(self, dragons: Dragons) -> None:
        self.dragons = dragons
        self.burned: Counts = np.zeros(1, np.int64)
        self._hits: Counts = np.zeros(1, np.int64)

    def burn(self) -> None:
        self.burned = self.burned + self.dragons.burns[self._hits]

    def shoot(self, possible: Counts, breadth: int, budget: Budget) -> Chances:
        """Moves on by a volley, and gives the chance of each new place from each old one.

        Only the `possible` places go on. `breadth` is the size of the rest of the grid.
        """
        volley = self.dragons.volley
        budget.spend(len(possible) * len(volley))
        row, hits = np.nonzero(volley[self._hits[possible]])
        old = possible[row]
        pairs, new = np.unique(self.burned[old] * len(volley) + hits, return_inverse=True)
        size = len(self.burned) * len(pairs)
        budget.charge(size * breadth // _PRODUCTS_A_STATE)
        budget.spend(max(size, breadth * len(pairs)))
        moves = np.zeros((len(self.burned), len(pairs)))
        moves[old, new] = volley[self._hits[old], hits]
        self.burned, self._hits = np.divmod(pairs, len(volley))
        return moves


class _Grid:
    def __init__(self, fight: Fight) -> None:
        self.fight, self.endings, self.budget = fight, Endings(), Budget(MAX_GRID_STATES)
        self.turn = 0
        self.wins: Counts = np.zeros(1, np.int64)
        self.fire = _Fire(fight.dragons[1]), _Fire(fight.dragons[0])
        self.chances: Chances = np.ones((1, 1, 1))
        self._count_troops()

    def play_turn(self) -> None:
        self._clash()
        self._settle(0, 0)
        if any(fire.dragons.burns[0] for fire in self.fire):
            for fire in self.fire:
                fire.burn()
            self._count_troops()
            self._settle(0, 0)
        if any(self.fight.retreat_at):
            self._settle(*self.fight.retreat_at)
        self._trim()
        if len(self.wins):
            self._shoot()

    def _count_troops(self) -> None:
        """Each side's, by clashes won and by its own axis of fire."""
        fight, wins, losses = self.fight, self.wins, self.turn - self.wins
        self.troops: list[Counts] = [
            np.maximum((side.standing - loss)[:, None] - fire.burned, 0)
            for side, fire, loss in zip(
                fight.troops,
                self.fire,
                (
                    wins * fight.fodder + losses * fight.unit,
                    wins * fight.unit + losses * fight.fodder,
                ),
                strict=True,
            )
        ]

    def _clash(self) -> None:
        self.turn += 1
        rows, *others = self.chances.shape
        self.budget.spend((rows + 1) * others[0] * others[1])
        attacker, defender = (
            side.bonus(troops[None])
            for side, troops in zip(self.fight.troops, self.troops, strict=True)
        )
        won = self.fight.win_chance(self.turn, attacker[:, :, None], defender[:, None, :])
        won *= self.chances
        after = np.empty((rows + 1, *others))
        np.subtract(self.chances, won, out=after[:-1])
        after[-1] = 0
        after[1:] += won
        self.chances, self.wins = after, np.arange(self.wins[0], self.wins[-1] + 2)
        self._count_troops()

    def _settle(self, attacker_at: int, defender_at: int) -> None:
        """Takes out the states in which a side is down to its number, or below."""
        attacker_out, defender_out = self.troops[0] <= attacker_at, self.troops[1] <= defender_at
        if not (attacker_out.any() or defender_out.any()):
            return
        by_attacker, by_defender = self.chances, self.chances.transpose(0, 2, 1)
        # For each place on one side's axis, the chances that the other is out and that it is not.
        views = (by_attacker, attacker_out, defender_out), (by_defender, defender_out, attacker_out)
        for side, troops, (chances, out, enemy_out) in zip(SIDES, self.troops, views, strict=True):
            split = chances @ np.stack([enemy_out, ~enemy_out], axis=2, dtype=np.float64)
            enemy_beaten, enemy_stands = split[..., 0], split[..., 1]
            self.endings.add_result(side, enemy_beaten[~out].sum(), self.turn)
            # Each side sees the same draws.
            self.endings.add_result("draw", enemy_beaten[out].sum() / 2, self.turn)
            self.endings.add_standing(side, troops, enemy_beaten + enemy_stands * out)
        by_attacker[attacker_out] = 0
        by_defender[defender_out] = 0

    def _trim(self) -> None:
        """Drops the numbers of wins, at either end, with which no battle goes on."""
        going_on = np.flatnonzero(self.chances.any(axis=(1, 2)))
        rows = slice(going_on[0], going_on[-1] + 1) if len(going_on) else slice(0)
        self.chances, self.wins = self.chances[rows], self.wins[rows]
        self.troops = [troops[rows] for troops in self.troops]

    def _shoot(self) -> None:
        for axis, fire in enumerate(self.fire):
            if fire.dragons.most_hits:
                standing = self.troops[axis].max(axis=0) > self.fight.retreat_at[axis]
                breadth = self.chances.size // len(standing)
                moves = fire.shoot(np.flatnonzero(standing), breadth, self.budget)
                self.chances = self.chances @ moves if axis else moves.T @ self.chances
                self._count_troops()


def grid_odds(fight: Fight) -> Odds:
    grid = _Grid(fight)
    while len(grid.wins):
        grid.play_turn()
    return grid.endings.odds()
