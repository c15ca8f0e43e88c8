"""Dice that were rolled on the forum, typed in with one list for each side and purpose."""

import re
from collections import deque
from collections.abc import Mapping, Sequence

from battles.dice.source import COIN, HEADS, SCORPION, TAILS, Address
from warroom.core.errors import Refusal
from warroom.core.words import counted

_FLIPS = {"h": HEADS, "head": HEADS, "heads": HEADS, "t": TAILS, "tail": TAILS, "tails": TAILS}
_SEPARATORS = re.compile(r"[\s,;+/|()\[\]]+")
_NOTATION = r"(?<!\w)(?P<count>[0-9]{1,3})?d(?P<faces>[0-9]{1,3})(?!\w)"
_TOKEN = re.compile(
    rf"{_NOTATION}(?P<bonus> ?[-+] ?[0-9]+(?![0-9d]))?(?: ?[:=→])?"
    r"|(?:=|total ?:?) {0,3}(?P<total>[0-9]{1,6})(?![^\s,;|)\]])"
    r"|(?:result|rolled|rolls?) ?:?"
    r"|(?P<word>[^\s,;+/|()\[\]=]+|=)",
    re.IGNORECASE,
)
_NO_BONUSES = "Leave out the bonuses: the site adds them."


def read_dice(text: str) -> list[int]:
    """`5, 10, 8`, `5+10+8 = 23` or `3d20 (5, 10, 8) = 23`. A total is checked, and is no die."""
    dice: list[int] = []
    notation: re.Match[str] | None = None
    rolled_from = summed_from = 0
    for token in _TOKEN.finditer(re.sub(r"[*`]", "", text)):
        if word := token["word"]:
            if not re.fullmatch(r"[0-9]{1,3}", word):
                raise Refusal("not_a_die", f"“{word[:20]}” is not a die. Type them like 5, 10, 8.")
            dice.append(int(word))
        elif token["faces"] or token["total"]:
            if notation:
                _check_roll(notation, dice[rolled_from:])
            if token["total"]:
                _check_total(int(token["total"]), dice[summed_from:], dice[rolled_from:])
                summed_from = len(dice)
            notation, rolled_from = token if token["faces"] else None, len(dice)
    if notation:
        _check_roll(notation, dice[rolled_from:])
    return dice


def _check_roll(notation: re.Match[str], dice: list[int]) -> None:
    count, faces = int(notation["count"] or 1), int(notation["faces"])
    if notation["bonus"]:
        raise Refusal("not_a_die", f"“{notation[0][:20]}” has a bonus. {_NO_BONUSES}")
    if len(dice) != count:
        message = f"{count}d{faces} is followed by {counted(len(dice), 'number')}."
        advice = _NO_BONUSES if len(dice) > count else "Type each die, like 5, 10, 8."
        raise Refusal("not_a_die", f"{message} {advice}")
    if (highest := max(dice, default=0)) > faces:
        raise Refusal("no_such_face", f"A die of {faces} faces cannot show {highest}.")


def _check_total(total: int, since_a_total: list[int], last_roll: list[int]) -> None:
    if total not in (sum(since_a_total), sum(last_roll)):
        message = f"The dice add up to {sum(since_a_total)}, not {total}. {_NO_BONUSES}"
        raise Refusal("bad_total", message)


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
