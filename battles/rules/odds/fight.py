"""What is left of a battle, in the form that every method of finding the odds reads."""

import numpy as np

from battles.rules.engine import StandingOrders
from battles.rules.losses import unit_and_fodder
from battles.rules.odds.arrays import Chances, Counts
from battles.rules.odds.dragons import Dragons
from battles.rules.odds.hosts import troops_of
from battles.rules.odds.rolls import clash_chances
from battles.rules.own_bonuses import last_timed_turn, own_points
from battles.rules.records import Roll
from battles.rules.sides import SIDES
from battles.rules.state import State
from battles.rules.tally import Tally
from battles.rules.variants import VARIANTS


class Fight:
    """Each pair is the attacker's, then the defender's. The next turn counts as turn 1."""

    def __init__(
        self, tally: Tally, state: State, retreat_at: StandingOrders, opening_roll: Roll | None
    ) -> None:
        self.rulings = rulings = tally.rulings
        self.troops = [troops_of(tally, state, side) for side in SIDES]
        self.dragons = [Dragons(tally, state, side) for side in SIDES]
        self.retreat_at = [retreat_at.get(side) or 0 for side in SIDES]
        self.unit, self.fodder = unit_and_fodder(tally, state)
        self.houses = sum(side.houses for side in self.troops)
        self._fodder_percent = rulings.fodder_percent if VARIANTS[tally.kind].has_fodder else 0
        self._later = clash_chances(rulings)
        self._first = clash_chances(rulings, opening_roll) if opening_roll else self._later
        self._own_leads = _own_leads(tally, state.turns_played + 1)

    def win_chance(self, turn: int, attacker_bonus: Counts, defender_bonus: Counts) -> Chances:
        """The attacker's."""
        by_lead = self._first if turn == 1 else self._later
        even = len(by_lead) // 2 + self._own_leads[min(turn, len(self._own_leads)) - 1]
        return by_lead.take(attacker_bonus + even - defender_bonus, mode="clip")

    def unit_and_fodder(self, attacker: Counts, defender: Counts) -> tuple[Counts, Counts]:
        if self.rulings.unit_basis == "start":
            return np.array(self.unit), np.array(self.fodder)
        unit = -(-np.maximum(attacker, defender) * self.rulings.unit_percent // 100)
        return unit, unit * self._fodder_percent // 100

    def most_turns(self) -> int:
        """No run of dice makes the battle longer."""
        standing = [side.standing for side in self.troops]
        if self.rulings.unit_basis == "start":
            return sum(-(-troops // self.unit) for troops in standing) - 1
        turns, both = 0, sum(standing)
        while both > 1:  # the larger side has at least half of them
            turns, both = turns + 1, both + -both * self.rulings.unit_percent // 200
        return turns


def _own_leads(tally: Tally, next_turn: int) -> list[int]:
    """The attacker's lead in the forum's own bonuses, by turn. The last holds from then on."""
    lapses = {it.when.until_turn for it in tally.rulings.bonuses}
    leads: list[int] = []
    for turn in range(next_turn, max(next_turn, last_timed_turn(tally) + 1) + 1):
        if not leads or turn - 1 in lapses:
            lead = own_points(tally, "attacker", turn) - own_points(tally, "defender", turn)
        leads.append(lead)
    return leads
