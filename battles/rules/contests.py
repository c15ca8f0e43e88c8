"""Opposed rolls: a turn's, and single combat."""

from collections.abc import Callable

from battles.dice.source import Dice, roll_several
from battles.rules.limits import MAX_TIES
from battles.rules.records import Contest, Roll
from battles.rules.sides import Side, enemy_of
from warroom.core.errors import Refusal
from warroom.core.rulings import Rulings

DUEL = "duel"


def contest(roll: Callable[[Side, int], Roll], *, first: Side, reroll_ties: bool) -> Contest:
    """`roll` takes a side and the attempt. A tie that is not rolled again is the defender's."""
    attempts = []
    for attempt in range(MAX_TIES + 1):
        pair = roll(first, attempt), roll(enemy_of(first), attempt)
        attempts.append(pair)
        if pair[0].score != pair[1].score or not reroll_ties:
            break
    else:
        raise Refusal(
            "past_limit", f"The dice tie more than the limit of {MAX_TIES} times in a row."
        )
    best = max(pair, key=lambda roll: (roll.score, roll.side == "defender"))
    return Contest(attempts=tuple(attempts), winner=best.side)


def single_combat(rulings: Rulings, dice: Dice) -> Contest:
    def roll(side: Side, attempt: int) -> Roll:
        faces = roll_several(
            dice,
            rulings.dice_per_roll,
            rulings.die_faces,
            turn=1,
            purpose=DUEL,
            subject=side,
            attempt=attempt,
        )
        return Roll(side=side, dice=faces)

    return contest(roll, first="attacker", reroll_ties=True)
