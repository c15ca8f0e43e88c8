"""The odds of a battle by morale. docs/odds.md has the method and the limits."""

from contextlib import suppress

from battles.rules.engine import StandingOrders
from battles.rules.morale.odds.exact import exact_odds
from battles.rules.morale.odds.fight import Fight
from battles.rules.morale.odds.simulation import simulated_odds
from battles.rules.odds import Odds, battle_odds
from battles.rules.odds.limits import TooManyStates
from battles.rules.records import Roll
from battles.rules.state import State
from battles.rules.tally import Tally


def morale_odds(
    tally: Tally, state: State, orders: StandingOrders, opening_roll: Roll | None = None
) -> Odds:
    if state.ending:
        return battle_odds(tally, state)  # it is over, under any rules
    fight = Fight(tally, state, orders, opening_roll)
    if not any(side.dragons.burns[0] for side in fight.sides):
        with suppress(TooManyStates):
            return exact_odds(fight)
    return simulated_odds(fight)
