"""One turn of a battle by morale: `(state, dice) -> (state, record)`."""

from battles.dice.source import Dice
from battles.rules import engine
from battles.rules.losses import suffer
from battles.rules.orders import at_morale
from battles.rules.records import Loss, TurnRecord
from battles.rules.sides import SIDES, Ending, Side, enemy_of
from battles.rules.state import State, start
from battles.rules.tally import Tally


def morale_in(tally: Tally, state: State) -> dict[Side, int]:
    return state.morale or dict.fromkeys(SIDES, tally.rulings.morale_start)


def clash_losses(tally: Tally) -> tuple[int, int]:
    """The loser's, then the winner's."""
    smaller, rulings = min(start(tally).standing.values()), tally.rulings
    return -(-smaller * rulings.loser_percent // 100), -(-smaller * rulings.winner_percent // 100)


def play_turn(
    tally: Tally, before: State, dice: Dice, orders: engine.StandingOrders, bonuses: engine.Bonuses
) -> tuple[State, TurnRecord]:
    rolls = engine.roll_for_turn(tally, before, dice, bonuses)
    loser, morale = enemy_of(rolls.winner), morale_in(tally, before)
    lost = min(rolls.scores[rolls.winner] - rolls.scores[loser], morale[loser])
    morale = morale | {loser: morale[loser] - lost}
    state, clash = engine.clash(tally, before, rolls.winner, *clash_losses(tally))
    state, dragonfire, shots = engine.burn_and_shoot(tally, state, dice)

    ending = engine.destruction(state)
    rout: Loss | None = None
    if not ending and not morale[loser]:
        cut_down = state.standing[loser] * tally.rulings.rout_percent // 100
        state, rout = suffer(tally, state, loser, cut_down)
        ending = Ending(result=rolls.winner, how="rout")
    ending = ending or _ordered_retreat(state, morale, orders)
    record = TurnRecord(
        number=before.turns_played + 1,
        contest=rolls,
        clash=clash,
        dragonfire=dragonfire,
        shots=shots,
        standing=state.standing,
        ending=ending,
        morale_lost=lost,
        morale=morale,
        rout=rout,
    )
    after = {"turns_played": record.number, "ending": ending, "morale": morale}
    return state.model_copy(update=after), record


def _ordered_retreat(
    state: State, morale: dict[Side, int], orders: engine.StandingOrders
) -> Ending | None:
    leaving = [
        side
        for side in SIDES
        if state.standing[side] <= (orders.get(side) or 0)
        or morale[side] <= at_morale(orders).get(side, 0)
    ]
    return Ending.when_beaten(leaving, "standing_order")
