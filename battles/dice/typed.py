"""Dice that were rolled on the forum, typed in with one list for each side and purpose."""

import re
from collections import deque
from collections.abc import Mapping, Sequence

from battles.dice.source import COIN, HEADS, SCORPION, TAILS, Address
from warroom.errors import Refusal

_FLIPS = {"h": HEADS, "head": HEADS, "heads": HEADS, "t": TAILS, "tail": TAILS, "tails": TAILS}
_SEPARATORS = re.compile(r"[\s,;+/|()\[\]]+")


def read_dice(text: str) -> list[int]:
    """`5, 10, 8`, `5+10+8` or `[5 10 8]`."""
    words = [word for word in _SEPARATORS.split(text) if word]
    for word in words:
        if not re.fullmatch(r"[0-9]{1,3}", word):
            raise Refusal("not_a_die", f"“{word[:20]}” is not a die. Type them like 5, 10, 8.")
    return [int(word) for word in words]


def read_flips(text: str) -> list[int]:
    """`heads, tails, heads`, `h t h` or `HTH`."""
    flips = []
    for word in filter(None, _SEPARATORS.split(text.lower())):
        for flip in word if re.fullmatch(r"[ht]+", word) else [word]:
            if flip not in _FLIPS:
                raise Refusal("not_a_coin", f"“{flip[:20]}” is neither heads nor tails.")
            flips.append(_FLIPS[flip])
    return flips


def list_name(purpose: str, subject: str) -> str:
    return f"{purpose}_{subject}"


class TypedDice:
    """Takes lists by `list_name`. A refusal's field is the name of the list at fault."""

    def __init__(self, lists: Mapping[str, Sequence[int]]) -> None:
        self._lists = {name: deque(faces) for name, faces in lists.items()}

    def roll(self, address: Address, faces: int) -> int:
        name = list_name(address.purpose, address.subject)
        if not self._lists.get(name):
            raise Refusal("too_few_dice", _what_is_missing(address), field=name)
        face = self._lists[name].popleft()
        if not 1 <= face <= faces:
            raise Refusal("no_such_face", f"A die of {faces} faces cannot show {face}.", field=name)
        return face

    def refuse_spares(self) -> None:
        """A spare die in a score is a slip of the hand.

        Spare shots and flips are not: a forum rolls every scorpion, and three coins, at once.
        """
        for name, spare in self._lists.items():
            if spare and not name.startswith((COIN, SCORPION)):
                message = f"The rules do not call for the last {len(spare)} of these."
                raise Refusal("too_many_dice", message, field=name)


def _what_is_missing(address: Address) -> str:
    if address.purpose == COIN:
        return f"Flip {address.position + 1} is missing: the coin is not decided yet."
    if address.purpose == SCORPION:
        return f"Die {address.position + 1} of scorpion {address.attempt + 1} is missing."
    if address.attempt:
        return "The scores tie, so both sides roll again. Add the new dice after the first ones."
    return f"Die {address.position + 1} is missing."
