"""Cells whose numbers need not be whole: X, Y and Days."""

import re
from collections.abc import Iterable
from typing import Any, Self

from ledgers.models import Movement
from warroom.core.errors import Refusal
from warroom.core.numbers import plain_forms

FURTHEST = 100_000_000  # from 0, for an X or a Y

_PLAIN = re.compile(r"(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[-+]?[0-9]{1,2})?")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([,. '’])[0-9]{3}(?:\2[0-9]{3})*)(?!\2)([.,][0-9]+)?")
_EITHER = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_PARTS = {"½": 0.5, "1/2": 0.5, "¼": 0.25, "1/4": 0.25, "¾": 0.75, "3/4": 0.75}
_WITH_A_PART = re.compile(r"([0-9]{0,3}?) ?([½¼¾]|(?<![0-9])(?:1/2|[13]/4))")


class Typed(float):
    mark = ""  # the decimal mark that it was written with
    is_unsure = False  # as in 1,234, where the mark may part the thousands

    @classmethod
    def read(cls, text: str, units: str) -> Self | None:
        typed = re.sub(rf" ?({units})$", "", plain_forms(text).lower())
        digits = re.sub(r"^[-−–+] ?", "", typed)
        is_unsure = bool(_EITHER.fullmatch(digits))
        if not is_unsure and (grouped := _GROUPED.fullmatch(digits)):
            digits = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
        if len(digits) > 40 or not _PLAIN.fullmatch(digits):
            return None
        number = cls(float(digits.replace(",", ".")) * (-1 if typed[0] in "-−–" else 1))
        number.mark, number.is_unsure = re.sub(r"[^.,]", "", digits), is_unsure
        return number


def coordinate(text: str) -> float:
    number = Typed.read(text, "px|%|°")
    if number is None:
        raise Refusal("bad_cell", f"“{text[:40]}” is not a number. Type it like 412 or -0.75.")
    if abs(number) > FURTHEST:
        raise Refusal("bad_cell", f"“{text[:40]}” is more than {FURTHEST:,} from 0.")
    return number


def days(text: str) -> float:
    bare = re.sub(r" ?(days?|d)$", "", text.lower())
    if mixed := _WITH_A_PART.fullmatch(bare):
        number: float | None = int(mixed[1] or 0) + _PARTS[mixed[2]]
    else:
        number = None if re.fullmatch(r"[1-9][0-9]*,[0-9]00", bare) else Typed.read(text, "days?|d")
    if number is None or not 0 <= number <= Movement.MAX_DAYS:
        message = f"is not a number of days from 0 to {Movement.MAX_DAYS}, like 2 or 1.5."
        raise Refusal("bad_cell", f"“{text[:40]}” {message}")
    return round(number, 2)


def settle_marks(rows: Iterable[dict[str, Any]]) -> list[str]:
    """Reads each X or Y like 1,234 by how the others are written. Returns notes on guesses."""
    cells = [(row, key) for row in rows for key in "xy" if isinstance(row.get(key), Typed)]
    sure = [row[key] for row, key in cells if not row[key].is_unsure]
    marks, notes = {it.mark for it in sure} - {""}, []
    for mark in ".,":
        unsure = [(row, key) for row, key in cells if _is_unsure(row[key], mark)]
        if not unsure or mark in marks:
            continue
        numbers = [row[key] for row, key in unsure]
        is_grouping = bool(marks) or _seem_thousands(numbers, sure)
        if is_grouping:
            for row, key in unsure:
                row[key] = float(round(row[key] * 1000))
        if is_grouping or mark == ",":
            written = f"{numbers[0]:.3f}".replace(".", mark)
            row, key = unsure[0]
            notes.append(
                f"An X or a Y such as {written} was read as {row[key]:g}. If that is wrong, write "
                "thousands with no mark, and fractions with two or four decimals."
            )
    return notes


def _is_unsure(number: float, mark: str) -> bool:
    return isinstance(number, Typed) and number.is_unsure and number.mark == mark


def _seem_thousands(unsure: list[Typed], whole: list[Typed]) -> bool:
    """Beside 850, 1.234 is a picture's pixels. Beside 1500, or as 12.345, it is a fraction."""
    largest = max(map(abs, whole), default=0)
    is_usual = unsure[0].mark == "," or largest >= 100
    return is_usual and largest < 1000 and (largest >= 100 or max(map(abs, unsure)) < 10)
