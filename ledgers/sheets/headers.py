"""Finding a table's header, which may lie under a title and may take two rows."""

import re
from collections.abc import Iterable
from itertools import pairwise, zip_longest

from ledgers.selectors.headings import heading_key, heading_keys
from ledgers.sheets.cells import tidy
from ledgers.sheets.columns import Column
from ledgers.sheets.grids import HEADER_WITHIN, Cells, Line
from ledgers.sheets.layouts import Layout

_LONGEST_HEADING = 200


class Vocabulary:
    """Every heading that some kind of sheet knows."""

    def __init__(self, columns: Iterable[Column]) -> None:
        self._known = {key for it in columns for key in it.headings | heading_keys(it.perhaps)}

    def knows(self, heading: str) -> bool:
        return bool(self.score([heading]))

    def score(self, cells: Cells) -> int:
        short = (it for it in cells if len(it) <= _LONGEST_HEADING)
        return len({heading_key(tidy(it)) for it in short} & self._known)


def find_header(
    rows: list[Line], vocabulary: Vocabulary, layout: Layout
) -> tuple[Cells, list[Line]]:
    """The headings, and the one or two rows that they come from."""
    at = _likeliest(rows[:HEADER_WITHIN], vocabulary)
    alone = rows[at][1]
    for pair in pairwise(rows[max(at - 1, 0) : at + 2]):
        (number, upper), (next_number, lower) = pair
        if number + 1 == next_number and _could_be_one_header(upper, lower, vocabulary):
            joined = _joined(upper, lower, vocabulary, layout.spanned(number, len(lower)))
            gain = vocabulary.score(joined) - vocabulary.score(alone)
            # A group above may change a heading. A row below must add one, or it is the table's.
            if gain > 0 or (gain == 0 and lower is alone and joined[: len(alone)] != alone):
                return joined, list(pair)
    return alone, [rows[at]]


def _likeliest(rows: list[Line], vocabulary: Vocabulary) -> int:
    """The row with most known headings. With hardly any, the first that is as wide as a table."""
    scores = [vocabulary.score(cells) for _, cells in rows]
    if max(scores) > 1:
        return scores.index(max(scores))
    widths = [sum(map(bool, cells)) for _, cells in rows]
    wide = [at for at, width in enumerate(widths) if width * 2 > max(widths)]
    return next((at for at in wide[:3] if scores[at]), wide[0])


def _could_be_one_header(upper: Cells, lower: Cells, vocabulary: Vocabulary) -> bool:
    """The upper is no title, and the lower is mostly headings."""
    start = next(at for at, it in enumerate(lower) if it)
    is_title = not any(upper[start + 1 :]) and sum(map(bool, upper)) == 1
    has_numbers = any(re.match(r"\W*\d", it) for it in (*upper, *lower))
    return not (is_title or has_numbers) and vocabulary.score(lower) * 2 >= sum(map(bool, lower))


def _joined(upper: Cells, lower: Cells, vocabulary: Vocabulary, spanned: set[int] | None) -> Cells:
    """Yield over Food and Gold makes two yields. Unless merged, a group reaches to the next one."""
    joined, group = [], ""
    for at, (above, below) in enumerate(zip_longest(upper, lower, fillvalue="")):
        if above or not below or (spanned is not None and at not in spanned):
            group = above if below not in ("", above) else ""
        both = (f"{group} {below}", f"{below} {group}") if group else ()
        choices = [it for it in (*both, below, above) if it]
        joined.append(next(filter(vocabulary.knows, choices), below or above))
    return joined
