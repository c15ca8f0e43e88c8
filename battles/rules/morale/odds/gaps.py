"""By how much a side may lose a turn."""

from dataclasses import dataclass

import numpy as np

from battles.rules.odds.arrays import Chances, Counts
from battles.rules.odds.rolls import totals
from battles.rules.records import Roll
from warroom.core.rulings import Rulings


@dataclass(frozen=True)
class Gaps:
    """Each gap by which one side can lose. The chances add up to its chance of losing."""

    sizes: Counts
    chances: Chances


def gaps_of_turn(rulings: Rulings, lead: int, shown: Roll | None = None) -> tuple[Gaps, Gaps]:
    """The attacker's, then the defender's. `lead` is the attacker's, in bonuses."""
    unrolled = totals(rulings.dice_per_roll, rulings.die_faces)
    chances = unseen = _differences(unrolled, unrolled)
    if shown:
        rolled = np.zeros_like(unrolled)
        rolled[shown.dice_total] = 1
        pair = (rolled, unrolled) if shown.side == "attacker" else (unrolled, rolled)
        chances = _differences(*pair)
    ahead = np.arange(1 - len(unrolled), len(unrolled)) + lead
    if rulings.ties == "reroll":
        is_tie = ahead == 0
        chances = (chances + chances[is_tie].sum() * unseen / unseen[~is_tie].sum()) * ~is_tie
    attacker_loses, defender_loses = (ahead <= 0) & (chances > 0), (ahead > 0) & (chances > 0)
    return (
        Gaps(-ahead[attacker_loses], chances[attacker_loses]),
        Gaps(ahead[defender_loses], chances[defender_loses]),
    )


def _differences(attacker: Chances, defender: Chances) -> Chances:
    """The chance of each lead of the attacker's dice, from the least up."""
    return np.convolve(attacker, defender[::-1]).astype(np.float64)
