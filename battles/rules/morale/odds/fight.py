"""What is left of a battle by morale, in the form that both ways of finding its odds read."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from battles.rules.engine import StandingOrders
from battles.rules.morale.bonuses import bonuses_for
from battles.rules.morale.odds.gaps import Gaps, gaps_of_turn
from battles.rules.morale.turn import clash_losses, morale_in
from battles.rules.odds.arrays import Counts, Flags
from battles.rules.odds.dragons import Dragons
from battles.rules.orders import at_morale
from battles.rules.records import Roll
from battles.rules.sides import SIDES
from battles.rules.state import State
from battles.rules.tally import Tally


@dataclass(frozen=True)
class Army:
    troops: int
    morale: int
    retreat_at: int
    retreat_at_morale: int
    dragons: Dragons

    @property
    def nerve(self) -> int:
        """It stays in the field while it has lost less morale than this."""
        return self.morale - self.retreat_at_morale


class Fight:
    """Each pair is the attacker's, then the defender's. The next turn counts as turn 1."""

    def __init__(
        self, tally: Tally, state: State, orders: StandingOrders, opening_roll: Roll | None
    ) -> None:
        self.rulings = tally.rulings
        self.losers_loss, self.winners_loss = clash_losses(tally)
        self.sides = [
            Army(
                troops=state.standing[side],
                morale=morale_in(tally, state)[side],
                retreat_at=orders.get(side) or 0,
                retreat_at_morale=at_morale(orders).get(side, 0),
                dragons=Dragons(tally, state, side),
            )
            for side in SIDES
        ]
        self.most_defeats = [self._most_defeats(side) for side in (0, 1)]
        self.most_turns = sum(self.most_defeats) - 1
        timed = {(it.when.until_turn or 0) - state.turns_played for it in self.rulings.bonuses}
        self._lapses = sorted(turn for turn in timed if 0 < turn < self.most_turns)
        self._leads = [_lead(tally, state, turn) for turn in (0, *self._lapses)]
        self._later = {lead: gaps_of_turn(self.rulings, lead) for lead in set(self._leads)}
        self._first = gaps_of_turn(self.rulings, self._leads[0], opening_roll)

    @property
    def uneven_turns(self) -> int:
        """After so many, every turn has the same chances. The first may have a roll shown."""
        changes = zip(self._lapses, self._leads, self._leads[1:], strict=False)
        return max((turn for turn, before, after in changes if before != after), default=1)

    def gaps(self, turn: int) -> tuple[Gaps, Gaps]:
        if turn == 1:
            return self._first
        return self._later[self._leads[bisect_left(self._lapses, turn)]]

    def after_clash(self, troops: Counts, has_lost: Flags | bool) -> Counts:
        spared = int(self.rulings.fodder_spares_last_man)
        as_loser = np.maximum(troops - self.losers_loss, 0)
        return np.where(has_lost, as_loser, np.maximum(troops - self.winners_loss, spared))

    def _most_defeats(self, side: int) -> int:
        """The battle is over once this side has lost so many turns."""
        own, enemy = self.sides[side], self.sides[1 - side]
        bounds = [-(-own.troops // self.losers_loss)]
        if self.winners_loss and not self.rulings.fodder_spares_last_man:
            bounds.append(-(-enemy.troops // self.winners_loss))
        if side or self.rulings.ties == "reroll":  # or it can lose a turn and keep its morale
            bounds.append(max(own.nerve, 1))
        return min(bounds)


def _lead(tally: Tally, state: State, more_turns: int) -> int:
    """The attacker's, in bonuses, once so many more turns are played."""
    later = state.model_copy(update={"turns_played": state.turns_played + more_turns})
    attacker, defender = (sum(it.amount for it in bonuses_for(tally, later, s)) for s in SIDES)
    return attacker - defender
