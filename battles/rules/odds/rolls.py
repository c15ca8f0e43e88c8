"""The chances of single rolls."""

import numpy as np

from battles.rules.odds.arrays import Chances
from battles.rules.records import Roll
from warroom.core.rulings import Rulings


def totals(dice: int, faces: int) -> Chances:
    """The chance of each total, from 0 up."""
    die = np.append(0.0, np.full(faces, 1 / faces))
    chances: Chances = np.ones(1)
    for _ in range(dice):
        chances = np.convolve(chances, die).astype(np.float64)
    return chances


def at_least(chances: Chances, total: int) -> float:
    reached, missed = chances[max(total, 0) :].sum(), chances[: max(total, 0)].sum()
    return float(reached / (reached + missed))


def clash_chances(rulings: Rulings, shown: Roll | None = None) -> Chances:
    """The attacker's chance to win a turn, by its lead in bonuses, with no lead in the middle.

    At both ends the lead decides the turn whatever is rolled.
    """
    unrolled = totals(rulings.dice_per_roll, rulings.die_faces)
    win, tie, loss = _compare(unrolled, unrolled)
    after_tie = win / (win + loss) if rulings.ties == "reroll" else np.zeros_like(win)
    if shown:
        rolled = np.zeros_like(unrolled)
        rolled[shown.dice_total] = 1
        attacker_first = shown.side == "attacker"
        win, tie, loss = _compare(*(rolled, unrolled) if attacker_first else (unrolled, rolled))
    return (win + tie * after_tie) / (win + tie + loss)


def _compare(attacker: Chances, defender: Chances) -> tuple[Chances, Chances, Chances]:
    """The attacker's chances of a higher, an equal and a lower score, by its lead."""
    tie = np.convolve(defender, attacker[::-1]).astype(np.float64)
    win = np.append(0.0, tie[:-1].cumsum())
    loss = np.append(tie[:0:-1].cumsum()[::-1], 0.0)
    return win, tie, loss
