"""Every die that a record shows, by its address."""

from collections.abc import Iterable

from battles.dice.source import CLASH, COIN, HEADS, SCORPION, TAILS, Address
from battles.rules.records import Fate, Roll, TurnRecord


def dice_of_roll(turn: int, roll: Roll, attempt: int = 0) -> dict[Address, int]:
    return {Address(turn, CLASH, roll.side, attempt, at): face for at, face in enumerate(roll.dice)}


def dice_shown(turns: Iterable[TurnRecord], fates: Iterable[Fate]) -> dict[Address, int]:
    faces: dict[Address, int] = {}
    for turn in turns:
        for attempt, rolls in enumerate(turn.contest.attempts):
            for roll in rolls:
                faces |= dice_of_roll(turn.number, roll, attempt)
        for shot in turn.shots:
            for at, face in enumerate(shot.dice):
                faces[Address(turn.number, SCORPION, shot.side, shot.number - 1, at)] = face
    for fate in fates:
        for at, flip in enumerate(fate.flips):
            faces[Address(0, COIN, fate.name, 0, at)] = HEADS if flip == "heads" else TAILS
    return faces
