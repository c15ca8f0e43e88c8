"""One side in many battles at once: a column for each battle, with troops standing in row 0."""

import numpy as np

from battles.rules.bonuses import bonuses_for, fixed_bonuses, troop_points
from battles.rules.odds.arrays import Counts
from battles.rules.odds.limits import MAX_SHIPS_BY_HOUSE
from battles.rules.odds.shares import share_equally, share_proportionally
from battles.rules.own_bonuses import own_points
from battles.rules.sides import Side
from battles.rules.state import State
from battles.rules.tally import Tally
from battles.rules.variants import VARIANTS
from warroom.core.errors import Refusal


class Troops:
    """A side whose bonus follows from its total, so it is no matter which House bears a loss."""

    houses = 0  # that are counted apart

    def __init__(self, tally: Tally, state: State, side: Side) -> None:
        host = state.hosts[side]
        self.rulings, self.variant = tally.rulings, VARIANTS[tally.kind]
        self.standing = host.standing
        self.now: Counts = np.array([[host.standing]], np.int64)
        bonus = sum(it.amount for it in bonuses_for(tally, state, side))
        bonus -= own_points(tally, side, state.turns_played + 1)  # `Fight` adds them, by the turn
        fixed = sum(it.amount for it in fixed_bonuses(tally, side))
        self.bonus_can_fall = self.rulings.troop_bonus == "live" and bonus > fixed
        self._lasting_bonus = fixed if self.bonus_can_fall else bonus
        counted = self.variant.counted_for_troop_bonus(host.standing, host.all_men)
        self.men_each = counted // host.standing

    def bonus(self, columns: Counts) -> Counts:
        if not self.bonus_can_fall:
            return np.full(columns.shape[1:], self._lasting_bonus)
        points = troop_points(self._men(columns), self.rulings)  # type: ignore[arg-type]
        return np.asarray(points + self._lasting_bonus)

    def suffer(self, columns: Counts, loss: Counts) -> Counts:
        return np.asarray(np.maximum(columns - loss, 0))

    def _men(self, columns: Counts) -> Counts:
        return np.asarray(columns[0] * self.men_each)


class UnevenFleet(Troops):
    """Ships that are not all loaded alike, when the Troop bonus goes by the men aboard.

    Below row 0 come each House's ships, then each House's men.
    """

    def __init__(self, tally: Tally, state: State, side: Side) -> None:
        super().__init__(tally, state, side)
        if self.standing > MAX_SHIPS_BY_HOUSE:
            raise Refusal(
                "past_limit",
                f"The {side}'s ships are unevenly loaded, and for such a fleet "
                f"the odds have a limit of {MAX_SHIPS_BY_HOUSE:,} ships.",
            )
        host = state.hosts[side]
        names = sorted(host.troops)
        self.houses = len(names)
        rows = [self.standing, *(host.troops[it] for it in names), *(host.men[it] for it in names)]
        self.now = np.array(rows, np.int64)[:, None]

    def suffer(self, columns: Counts, loss: Counts) -> Counts:
        if not loss.any():
            return columns
        ships, men = np.split(columns[1:], 2)
        loss = np.minimum(loss, columns[0])
        share = share_equally if self.rulings.allied_losses == "equal" else share_proportionally
        sunk = share(loss, ships)
        drowned = men * sunk // np.maximum(ships, 1)
        return np.asarray(columns - np.vstack([loss, sunk, drowned]))

    def _men(self, columns: Counts) -> Counts:
        return np.asarray(columns[1 + self.houses :].sum(axis=0))


def troops_of(tally: Tally, state: State, side: Side) -> Troops:
    troops, host = Troops(tally, state, side), state.hosts[side]
    if tally.kind != "naval" or not troops.bonus_can_fall:
        return troops
    alike = all(host.men[house] == ships * troops.men_each for house, ships in host.troops.items())
    return troops if alike else UnevenFleet(tally, state, side)
