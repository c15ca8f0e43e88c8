"""Battles by morale, as a rule system."""

from typing import TYPE_CHECKING

from battles.dice.source import Dice
from battles.rules.engine import StandingOrders
from battles.rules.morale import turn
from battles.rules.morale.bonuses import bonuses_for
from battles.rules.records import Bonus, Roll, TurnRecord
from battles.rules.sides import Side
from battles.rules.state import State
from battles.rules.systems import RuleSystem, register
from battles.rules.tally import Tally

if TYPE_CHECKING:
    from battles.rules.odds import Odds


class Morale(RuleSystem):
    name, version = "morale", 1
    has_morale = True
    for_fewer_turns = "less morale"

    def start(self, tally: Tally, turns_played: int = 0) -> State:
        state = super().start(tally, turns_played)
        return state.model_copy(update={"morale": turn.morale_in(tally, state)})

    def resume(self, tally: Tally, last: TurnRecord | None) -> State:
        state = super().resume(tally, last)
        return state.model_copy(update={"morale": last.morale}) if last else state

    def bonuses(self, tally: Tally, before: State, side: Side) -> tuple[Bonus, ...]:
        return bonuses_for(tally, before, side)

    def figures(self, tally: Tally, before: State) -> dict[str, int]:
        return dict(zip(("loser_loses", "winner_loses"), turn.clash_losses(tally), strict=True))

    def play_turn(
        self, tally: Tally, before: State, dice: Dice, orders: StandingOrders
    ) -> tuple[State, TurnRecord]:
        return turn.play_turn(tally, before, dice, orders, self.bonuses)

    def odds(
        self, tally: Tally, before: State, orders: StandingOrders, opening_roll: Roll | None = None
    ) -> "Odds":
        from battles.rules.morale.odds import morale_odds

        if type(self) is not Morale:  # the exact odds know only this version's turn
            return super().odds(tally, before, orders, opening_roll)
        return morale_odds(tally, before, orders, opening_roll)


register(Morale())
