"""The draw and the bracket of any knock-out. A player is a lot, counted from 0."""

from collections.abc import Sequence
from typing import TypeVar

from battles.dice.source import Address, Dice

LOT = "lot"
_LAST_STAGES = ("The final", "Semi-finals", "Quarter-finals")

Pairing = tuple[int | None, int | None]  # None is a bye
Player = TypeVar("Player")


def draw_lots(players: Sequence[Player], dice: Dice) -> list[Player]:
    """Each lot goes to one of those who are left, so every order is as likely."""
    left = list(players)
    addresses = (Address(0, LOT, "", 0, lot) for lot in range(len(players)))
    return [left.pop(dice.roll(address, len(left)) - 1) for address in addresses]


def knock_out(players: int) -> list[list[Pairing]]:
    """The first lots get the byes, which never meet. Later stages are empty until they are due."""
    order = [0]
    while len(order) < players:
        order = [it for lot in order for it in (lot, 2 * len(order) - 1 - lot)]
    present = [lot if lot < players else None for lot in order]
    stages: list[list[Pairing]] = [list(zip(present[::2], present[1::2], strict=True))]
    while len(stages[-1]) > 1:
        stages.append([(None, None)] * (len(stages[-1]) // 2))
    return stages


def feeders(slot: int) -> tuple[int, int]:
    """The slots of the stage before whose winners meet in this one."""
    return 2 * slot, 2 * slot + 1


def stage_name(number: int, stages: int, word: str = "Round") -> str:
    to_go = stages - number
    return _LAST_STAGES[to_go] if to_go < len(_LAST_STAGES) else f"{word} {number}"
