"""How a turn ends the battle, in many battles at once."""

from dataclasses import dataclass

import numpy as np

from battles.rules.morale.odds.fight import Fight
from battles.rules.odds.arrays import Chances, Counts, Flags
from battles.rules.odds.results import Endings
from battles.rules.sides import SIDES, Result


@dataclass(frozen=True)
class AfterTurn:
    """A row for each side, and a column for each battle. No rout has yet cost any troops."""

    troops: Counts
    morale: Counts
    turns: Counts
    weights: Chances


def settle(fight: Fight, battles: AfterTurn, endings: Endings) -> Flags:
    """Adds the battles that are over to `endings`, and says which go on."""
    troops, morale = battles.troops, battles.morale
    orders = np.array([[[it.retreat_at], [it.retreat_at_morale]] for it in fight.sides])
    destroyed = troops <= 0
    routed = (morale <= 0) & ~destroyed.any(axis=0)
    forced = destroyed | routed
    leaving = (troops <= orders[:, 0]) | (morale <= orders[:, 1])
    beaten = np.where(forced.any(axis=0), forced, leaving)
    over = beaten.any(axis=0)
    results: dict[Result, Flags] = {
        "attacker": over & ~beaten[0],
        "defender": over & ~beaten[1],
        "draw": beaten[0] & beaten[1],
    }
    for result, ended in results.items():
        by_turn = np.bincount(battles.turns[ended], battles.weights[ended])
        for turn in np.flatnonzero(by_turn):
            endings.add_result(result, by_turn[turn], int(turn))
    left = troops - troops * fight.rulings.rout_percent // 100 * routed
    for side, standing in zip(SIDES, left, strict=True):
        endings.add_standing(side, standing[over], battles.weights[over])
    return np.asarray(~over)
