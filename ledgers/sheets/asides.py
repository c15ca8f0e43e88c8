"""Rows that are no part of the table: totals, subtotals and captions."""

import re
from collections import Counter

from ledgers.sheets.cells import count
from ledgers.sheets.columns import Column
from ledgers.sheets.grids import UNCALCULATED, Cells, Line
from ledgers.sheets.rows import Values
from warroom.core.errors import Refusal

_WORD = re.compile(r"[^\W\d_]{2}")
_SURELY_TOTAL = re.compile(
    r"\b(sub-?)?totals?\W*$|^(sub ?-?|grand )totals?\b|^totals?( ?[-–—:(]| for | of )|^sum:?$", re.I
)
_PERHAPS_TOTAL = re.compile(r"^(totals?|sum)\b|\bsum\W*$", re.I)
_NAMES = ("house", "army", "castle", "character")
_RATINGS = ("strength", "sea", "homeland", "siege_level")  # too small for a match to mean anything


def is_total(label: str) -> bool:
    return bool(_SURELY_TOTAL.search(label))


class Asides:
    """Is shown each row in turn, and keeps the sums that a total would have to match."""

    def __init__(self, columns: list[Column], body: list[Line]) -> None:
        self._required = [it.key for it in columns if it.required]
        self._sums: Counter[str] = Counter()
        self._since_a_total: Counter[str] = Counter()
        # Among characters and their Houses, a bare name is someone who has no House.
        self._has_captions = len(columns) > (2 if "character" in self._required else 1) and any(
            sum(map(bool, cells)) > 1 for _, cells in body
        )

    def count(self, values: Values) -> None:
        numbers = {key: it for key, it in values.items() if isinstance(it, int)}
        self._sums.update(numbers)
        self._since_a_total.update(numbers)

    def what_is(self, cells: Cells, texts: dict[str, str]) -> str:
        """The rest of a note that starts "Row 3", or nothing for a row of the table."""
        words = [it for it in cells if it != UNCALCULATED and _WORD.search(it)]
        if self._is_totals(words, {key: it for key, it in texts.items() if it}):
            self._since_a_total.clear()
            return "holds totals, and was not read."
        if self._has_captions and words and sum(map(bool, cells)) == 1:
            return (
                f"holds only “{words[0][:60]}”, so it was taken for a caption and not read. "
                "To import it, fill in another of its cells."
            )
        return ""

    def _is_totals(self, words: list[str], texts: dict[str, str]) -> bool:
        """It says so; or it seems to, or names nothing, and adds up the rows above."""
        is_nameless = not any(it in texts for it in self._required)
        if not words:
            return is_nameless and bool(texts) and all(self._is_sum(*it) for it in texts.items())
        names = (*_NAMES, *self._required)
        labels = words if is_nameless else [texts[it] for it in names if it in texts]
        if any(map(is_total, labels)):
            return True
        amounts = (it for it in texts.items() if it[0] not in _RATINGS and it[1].strip("0"))
        return any(map(_PERHAPS_TOTAL.search, [words[0], *labels])) and any(
            self._is_sum(*it) for it in amounts
        )

    def _is_sum(self, key: str, text: str) -> bool:
        try:
            sums = (self._sums[key], self._since_a_total[key])
            return text == UNCALCULATED or count(text) in sums
        except Refusal:
            return False
