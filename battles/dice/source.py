"""What the rules need from dice, whether they are derived, typed in or listed in a file."""

from typing import NamedTuple, Protocol

CLASH, SCORPION, COIN = "clash", "scorpion", "coin"
HEADS, TAILS = 1, 2


class Address(NamedTuple):
    """Where a die falls. A replay asks for the same address, and so meets the same die."""

    turn: int
    purpose: str
    subject: str  # a side, or a character's name
    attempt: int  # which re-roll of a tie, or which scorpion
    position: int  # which die of that roll


class Dice(Protocol):
    def roll(self, address: Address, faces: int) -> int: ...


def roll_several(
    dice: Dice, count: int, faces: int, *, turn: int, purpose: str, subject: str, attempt: int = 0
) -> tuple[int, ...]:
    return tuple(
        dice.roll(Address(turn, purpose, subject, attempt, position), faces)
        for position in range(count)
    )
