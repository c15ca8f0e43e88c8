"""Exact odds, much faster than the table's, where every clash costs the same.

A side's troops then follow from the clashes won and from what the enemy's dragons have burned. So
the states of a turn form a grid, with nothing to sort or merge:

    chances[clashes that the attacker won, fire on the attacker, fire on the defender]
"""

from math import prod

import numpy as np

from battles.rules.odds.arrays import Chances, Counts, Flags, Scratch, starts_run
from battles.rules.odds.fight import Fight
from battles.rules.odds.fire import Fire
from battles.rules.odds.limits import GRID, Budget
from battles.rules.odds.results import Endings, Odds
from battles.rules.sides import SIDES, Result

# How far a side gets through a turn. The one that gets less far has lost.
_FATES = _FALLS_IN_CLASH, _BURNS, _RETREATS, _STANDS = range(4)
_IS_FATE = np.eye(len(_FATES))
_OUTLASTS = np.tri(len(_FATES), k=-1)
# By the attacker's fate and the defender's.
_RESULTS: dict[Result, Chances] = {
    "attacker": _OUTLASTS,
    "defender": _OUTLASTS.T,
    "draw": np.diag([float(it != _STANDS) for it in _FATES]),
}
_PLACE_COST = 8  # in states, of the figures that are kept for a place on an axis of fire


def fits_grid(fight: Fight) -> bool:
    spares = fight.rulings.fodder_spares_last_man and fight.fodder > 0
    return fight.rulings.unit_basis == "start" and not spares and not fight.houses


class _Grid:
    """Between turns, `chances` has a spare row of noughts, for one more clash won."""

    def __init__(self, fight: Fight) -> None:
        self.fight, self.endings, self.budget = fight, Endings(), Budget(*GRID)
        self.turn = 0
        self.fire = Fire(fight.dragons[1]), Fire(fight.dragons[0])
        self.chances: Chances = np.array([[[1.0]], [[0.0]]])
        self.in_use, self.free = Scratch(), Scratch()
        # Each side's troops in each row, if none had been burned.
        self.unburned: list[Counts] = [side.now for side in fight.troops]

    def play_turn(self) -> bool:
        """Whether any battle goes on."""
        self._clash()
        clashed = self._troops()
        for fire in self.fire:
            fire.burn()
        burned = self._troops()
        stands = [it > least for it, least in zip(burned, self.fight.retreat_at, strict=True)]
        if not (stands[0].all() and stands[1].all()):
            self._settle(clashed, burned, stands)
            going_on = np.nonzero(stands[0].any(axis=1) & stands[1].any(axis=1))[0]
            if not len(going_on):
                return False
            rows = slice(going_on[0], going_on[-1] + 1)
            self.chances, self.unburned = self.chances[rows], [it[rows] for it in self.unburned]
            stands = [it[rows] for it in stands]
        for fire, standing in zip(self.fire, stands, strict=True):
            self._shoot(fire, standing)
        return True

    def _troops(self) -> list[Counts]:
        """Each side's, by row and by its own axis of fire. They may be below nought."""
        return [self.unburned[0] - self.fire[0].burned, self.unburned[1] - self.fire[1].burned]

    def _clash(self) -> None:
        fight, self.turn = self.fight, self.turn + 1
        attacker, defender = (
            side.bonus(troops[None])
            for side, troops in zip(fight.troops, self._troops(), strict=True)
        )
        # Neighbours mostly have the same bonus, so the chances are looked up once for each run.
        is_first = starts_run(attacker)
        rows, places = is_first.nonzero()
        by_run = fight.win_chance(self.turn, attacker[rows, places, None], defender.take(rows, 0))
        before = self.chances[:-1]
        won = self.free.lend(*before.shape)
        by_run.take(is_first.cumsum().reshape(is_first.shape) - 1, axis=0, out=won, mode="clip")
        won *= before
        before -= won
        self.chances[1:] += won
        attacker, defender = self.unburned
        self.unburned = [
            np.concatenate([attacker - fight.unit, attacker[-1:] - fight.fodder]),
            np.concatenate([defender - fight.fodder, defender[-1:] - fight.unit]),
        ]

    def _settle(self, clashed: list[Counts], burned: list[Counts], stands: list[Flags]) -> None:
        """Adds the battles that this turn ends to `endings`."""
        clashed, burned = ([np.maximum(it, 0) for it in pair] for pair in (clashed, burned))
        fates = [
            _IS_FATE.take(np.sign(clashed[it]) + np.sign(burned[it]) + stands[it], axis=0)
            for it in (0, 1)
        ]
        # For each place on a side's own axis, the chance of each fate for the enemy.
        by_enemy = self.chances @ fates[1], self.chances.mT @ fates[0]
        both = fates[0].reshape(-1, len(_FATES)).T @ by_enemy[0].reshape(-1, len(_FATES))
        for result, is_result in _RESULTS.items():
            self.endings.add_result(result, float(np.vdot(both, is_result)), self.turn)
        for own, (side, chances) in enumerate(zip(SIDES, by_enemy, strict=True)):
            # If the enemy falls in the clash, its dragons burn nobody.
            self.endings.add_standing(side, clashed[own], chances[..., _FALLS_IN_CLASH])
            later = chances[..., _BURNS] + chances[..., _RETREATS]
            later += chances[..., _STANDS] * ~stands[own]
            self.endings.add_standing(side, burned[own], later)

    def _shoot(self, fire: Fire, stands: Flags) -> None:
        """Takes out the battles in which the middle axis's side is beaten, and has its scorpions
        shoot. That axis then comes last, ready for the other side's pass."""
        before = self.chances[: len(stands)]
        before[~stands] = 0
        volley = None
        if fire.dragons.most_hits:
            self.budget.spend(_PLACE_COST * len(fire.burned) * len(fire.dragons.volley))
            volley = fire.shoot(np.asarray(stands.any(axis=0)))
        shape = len(stands) + 1, before.shape[2], len(fire.burned)
        self.budget.spend(_PLACE_COST * shape[0] * shape[2])
        self.budget.spend(prod(shape))
        self.chances = self.free.lend(*shape)
        self.in_use, self.free = self.free, self.in_use
        self.chances[-1] = 0
        if volley:
            volley.move(before, self.chances[:-1])
        else:
            self.chances[:-1] = before.mT


def grid_odds(fight: Fight) -> Odds:
    grid = _Grid(fight)
    while grid.play_turn():
        pass
    return grid.endings.odds()
