"""Dice that were already rolled, in the order that the rules call for them."""

from collections import deque
from collections.abc import Iterable

from battles.dice.source import COIN, HEADS, TAILS, Address, Dice
from warroom.core.errors import Refusal

COIN_FACES = {"heads": HEADS, "tails": TAILS}


class ListedDice:
    """Hands out `rolls` and `coins`. Where a list is None, `otherwise` rolls instead."""

    def __init__(
        self,
        rolls: Iterable[int] | None,
        coins: Iterable[str] | None = (),
        *,
        otherwise: Dice | None = None,
    ) -> None:
        self._rolls = None if rolls is None else deque(rolls)
        self._coins = None if coins is None else deque(COIN_FACES[coin] for coin in coins)
        self._otherwise = otherwise

    @property
    def exhausted(self) -> bool:
        return self._rolls is not None and not self._rolls

    def roll(self, address: Address, faces: int) -> int:
        queue = self._coins if address.purpose == COIN else self._rolls
        if queue is None and self._otherwise:
            return self._otherwise.roll(address, faces)
        if not queue:
            raise Refusal("too_few_dice", _ran_out(address))
        face = queue.popleft()
        if not 1 <= face <= faces:
            raise Refusal("no_such_face", f"dice: a die of {faces} faces cannot show {face}.")
        return face


def _ran_out(address: Address) -> str:
    if address.purpose == COIN:
        return f"coins: they run out at flip {address.position + 1} for {address.subject}."
    when = f" in turn {address.turn}" if address.turn else ""
    if not address.subject:
        return f"dice: they run out at die {address.position + 1}."
    whose = f"the {address.subject}" if address.subject.islower() else address.subject
    return (
        f"dice: they run out{when}, at die {address.position + 1} "
        f"of {whose}'s {address.purpose} roll."
    )
