"""The odds of a battle, by the best method that its size allows."""

from contextlib import suppress

from battles.rules.engine import StandingOrders
from battles.rules.odds.fight import Fight
from battles.rules.odds.grid import fits_grid, grid_odds
from battles.rules.odds.limits import TooManyStates
from battles.rules.odds.results import Odds
from battles.rules.odds.simulation import simulated_odds
from battles.rules.odds.table import table_odds
from battles.rules.records import Roll
from battles.rules.sides import Result
from battles.rules.state import State, start
from battles.rules.tally import Tally


def battle_odds(
    tally: Tally,
    state: State | None = None,
    retreat_at: StandingOrders | None = None,
    opening_roll: Roll | None = None,
) -> Odds:
    """From `state`, or from the start. `opening_roll` is the next turn's first, if it is shown."""
    state = state or start(tally)
    if state.ending:
        return _already_over(state, state.ending.result)
    fight = Fight(tally, state, retreat_at or {}, opening_roll)
    with suppress(TooManyStates):
        return grid_odds(fight) if fits_grid(fight) else table_odds(fight)
    return simulated_odds(fight)


def _already_over(state: State, result: Result) -> Odds:
    return Odds(
        attacker=float(result == "attacker"),
        defender=float(result == "defender"),
        draw=float(result == "draw"),
        method="exact",
        margin=0.0,
        expected_turns=0.0,
        expected_standing={side: float(troops) for side, troops in state.standing.items()},
        spread={side: [(troops, 1.0)] for side, troops in state.standing.items()},
    )
