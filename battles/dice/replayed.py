"""Dice for playing something again: those already shown stay as they were."""

from collections.abc import Iterable, Mapping

from battles.dice.source import Address, Dice

# How a shown die is stored: its address, then its face.
ShownDie = tuple[int, str, str, int, int, int]


class NotYetShownError(Exception):
    def __init__(self, address: Address) -> None:
        super().__init__(address)
        self.address = address


def by_address(shown: Iterable[ShownDie]) -> dict[Address, int]:
    return {Address(*die[:5]): die[5] for die in shown}


def as_rows(faces: Mapping[Address, int]) -> list[ShownDie]:
    return [(*address, face) for address, face in sorted(faces.items())]


class ShownDice:
    """With no `otherwise`, it stops at the first die that nobody has seen."""

    def __init__(self, faces: Mapping[Address, int], otherwise: Dice | None = None) -> None:
        self._faces, self._otherwise = faces, otherwise

    def roll(self, address: Address, faces: int) -> int:
        if address in self._faces:
            return self._faces[address]
        if self._otherwise is None:
            raise NotYetShownError(address)
        return self._otherwise.roll(address, faces)
