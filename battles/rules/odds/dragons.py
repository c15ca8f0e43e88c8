"""One side's dragons under the enemy's scorpions.

Scorpions aim in a fixed order, so the number of hits from now on says which dragons still fly.
"""

from functools import cached_property

import numpy as np

from battles.rules.dragons import flying, men_burned_by, next_target
from battles.rules.odds.arrays import Chances, Counts
from battles.rules.odds.limits import MAX_HITS, TooManyStates
from battles.rules.odds.rolls import at_least, totals
from battles.rules.sides import Side, enemy_of
from battles.rules.state import State
from battles.rules.tally import Tally
from battles.rules.variants import VARIANTS


class Dragons:
    def __init__(self, tally: Tally, state: State, side: Side) -> None:
        rulings, variant = tally.rulings, VARIANTS[tally.kind]
        shot = totals(rulings.scorpion_dice, rulings.die_faces)
        self.hit_chance = at_least(shot, rulings.scorpion_hits_on)
        self.scorpions = tally.host(enemy_of(side)).scorpions if self.hit_chance else 0
        men = _men_burned(tally, state, side) if variant.has_dragons else [0]
        troops = [variant.troops_burned(it, rulings) for it in men]
        # Hits after the last one that lessens the fire change nothing.
        self.most_hits = troops.index(troops[-1]) if self.scorpions else 0
        self.burns: Counts = np.array(troops[: self.most_hits + 1], np.int64)  # by hits taken

    @cached_property
    def volley(self) -> Chances:
        """The chance that a turn's shots take the hits from the row's number to the column's."""
        if self.most_hits > MAX_HITS:
            raise TooManyStates
        size = self.most_hits + 1
        shot = np.eye(size) * (1 - self.hit_chance) + np.eye(size, k=1) * self.hit_chance
        shot[-1, -1] = 1
        return np.linalg.matrix_power(shot, self.scorpions).astype(np.float64)


def _men_burned(tally: Tally, state: State, side: Side) -> list[int]:
    """In one turn, after no more hits, after one, and so on until no target is left."""
    rulings = tally.rulings
    burned: list[int] = []
    while True:
        men = sum(men_burned_by(it, rulings) for it in flying(tally, state, side).values())
        target = next_target(tally, state, side)
        if target is None:
            return [*burned, men]
        hits = list(state.hosts[side].hits)
        burned += [men] * (rulings.hits_to_down - hits[target])
        hits[target] = rulings.hits_to_down
        host = state.hosts[side].model_copy(update={"hits": tuple(hits)})
        state = state.model_copy(update={"hosts": state.hosts | {side: host}})
