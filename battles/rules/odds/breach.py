"""The chance that an assault breaches the wall."""

import numpy as np

from battles.rules.odds.results import Odds
from battles.rules.odds.rolls import at_least, totals
from battles.rules.siege import IMPREGNABLE, NO_ASSAULT, Wall
from warroom.core.errors import Refusal
from warroom.core.rulings import Rulings


def breach_odds(wall: Wall, rulings: Rulings) -> Odds:
    """A breach has no turns and counts no troops, so those parts of the odds are empty."""
    if wall.siege_level >= IMPREGNABLE:
        raise Refusal("level_six", NO_ASSAULT)
    assault = totals(rulings.assault_dice, rulings.die_faces)
    defence = totals(rulings.wall_dice, rulings.die_faces)
    ahead_by = np.convolve(assault, defence[::-1]).astype(np.float64)
    even = len(defence) - 1  # the place in `ahead_by` of equal dice
    lead = sum(engine.amount for engine in wall.engines) - wall.siege_level
    breached = at_least(ahead_by, even - lead + 1)
    return Odds(
        attacker=breached,
        defender=1 - breached,
        draw=0.0,
        method="exact",
        margin=0.0,
        expected_turns=0.0,
        expected_standing={},
        spread={},
    )
