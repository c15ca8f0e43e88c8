"""One turn of a battle: `(state, dice) -> (state, record)`."""

from collections.abc import Callable, Iterable, Mapping

from battles.dice.source import CLASH, Dice, roll_several
from battles.rules.bonuses import bonuses_for
from battles.rules.contests import contest
from battles.rules.dragons import breathe_fire, loose_scorpions
from battles.rules.losses import suffer, unit_and_fodder
from battles.rules.records import Bonus, Burning, Contest, Loss, Roll, Shot, TurnRecord
from battles.rules.sides import SIDES, Ending, Side, enemy_of
from battles.rules.state import State
from battles.rules.tally import Tally
from battles.rules.variants import VARIANTS
from warroom.core.errors import Refusal

# An engagement keeps the version that it was fought under, so that it can always be replayed.
RULES_VERSION = 1

StandingOrders = Mapping[Side, int | None]
Bonuses = Callable[[Tally, State, Side], tuple[Bonus, ...]]


def orders_in_force(given: Iterable[tuple[Side, int, int | None]], turn: int) -> StandingOrders:
    """Each order is its side, its first turn and its number. The last one given counts."""
    return {side: retreat_at for side, from_turn, retreat_at in given if from_turn <= turn}


def rolls_first(turn: int) -> Side:
    return "attacker" if turn % 2 else "defender"


def clash_roll(
    tally: Tally,
    state: State,
    dice: Dice,
    side: Side,
    attempt: int = 0,
    *,
    bonuses: Bonuses = bonuses_for,
) -> Roll:
    """A side's roll in the turn that follows `state`."""
    faces = roll_several(
        dice,
        tally.rulings.dice_per_roll,
        tally.rulings.die_faces,
        turn=state.turns_played + 1,
        purpose=CLASH,
        subject=side,
        attempt=attempt,
    )
    return Roll(side=side, dice=faces, bonuses=bonuses(tally, state, side))


def play_turn(
    tally: Tally,
    before: State,
    dice: Dice,
    retreat_at: StandingOrders,
    *,
    bonuses: Bonuses = bonuses_for,
) -> tuple[State, TurnRecord]:
    rolls = roll_for_turn(tally, before, dice, bonuses)
    number = before.turns_played + 1
    unit, fodder = unit_and_fodder(tally, before)
    state, losses = clash(tally, before, rolls.winner, unit, fodder)
    state, dragonfire, shots = burn_and_shoot(tally, state, dice)
    ending = destruction(state) or _ordered_retreat(state, retreat_at)
    record = TurnRecord(
        number=number,
        unit=unit,
        fodder=fodder,
        contest=rolls,
        clash=losses,
        dragonfire=dragonfire,
        shots=shots,
        standing=state.standing,
        ending=ending,
    )
    return state.model_copy(update={"turns_played": number, "ending": ending}), record


def roll_for_turn(tally: Tally, before: State, dice: Dice, bonuses: Bonuses) -> Contest:
    if before.ending:
        raise Refusal("battle_over", "The battle is over.")
    return contest(
        lambda side, attempt: clash_roll(tally, before, dice, side, attempt, bonuses=bonuses),
        first=rolls_first(before.turns_played + 1),
        reroll_ties=tally.rulings.ties == "reroll",
    )


def clash(
    tally: Tally, state: State, winner: Side, unit: int, fodder: int
) -> tuple[State, tuple[Loss, Loss]]:
    if tally.rulings.fodder_spares_last_man:
        fodder = min(fodder, state.standing[winner] - 1)
    state, losers_loss = suffer(tally, state, enemy_of(winner), unit)
    state, winners_loss = suffer(tally, state, winner, fodder)
    return state, (losers_loss, winners_loss)


def burn_and_shoot(
    tally: Tally, state: State, dice: Dice
) -> tuple[State, tuple[Burning, ...], tuple[Shot, ...]]:
    dragonfire: tuple[Burning, ...] = ()
    shots: tuple[Shot, ...] = ()
    if VARIANTS[tally.kind].has_dragons and not destruction(state):
        for side in SIDES:
            state, burnings = breathe_fire(tally, state, side)
            dragonfire += burnings
        for side in () if destruction(state) else SIDES:
            state, volley = loose_scorpions(tally, state, side, dice)
            shots += volley
    return state, dragonfire, shots


def destruction(state: State) -> Ending | None:
    return Ending.when_beaten([side for side in SIDES if not state.standing[side]], "destroyed")


def _ordered_retreat(state: State, retreat_at: StandingOrders) -> Ending | None:
    leaving = [side for side in SIDES if state.standing[side] <= (retreat_at.get(side) or 0)]
    return Ending.when_beaten(leaving, "standing_order")
