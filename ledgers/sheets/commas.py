"""Rows of a CSV file in which a comma has cut a cell in two, as in `Reed,3,000`."""

import re
from itertools import pairwise

from ledgers.sheets.grids import Cells, Line

_ADVICE = "Put quotation marks round a cell that holds a comma."


def split_cells(header: Cells, body: list[Line]) -> dict[int, str]:
    """What is wrong, by row. The cell that was pushed past the header may well be an empty one."""
    table = [cells for _, cells in body if sum(map(bool, cells)) > 1]
    # Some programs end every row with a comma. A row with no number to split shows that.
    shortest = min(map(len, table), default=0)
    is_habit = any(len(it) == shortest and not _thousands(it) for it in table)
    width = max(len(header), shortest if is_habit else 0)
    found = {}
    for number, cells in body:
        if len(cells) > width and sum(map(bool, cells)) > 1:
            found[number] = (
                f"It has {len(cells)} cells, and the header has {len(header)}. {_ADVICE}"
            )
        elif cut := next((it for it in _thousands(cells) if ",0" in it), None):
            found[number] = f"{cut} is in two cells. {_ADVICE}"
    return found


def _thousands(cells: Cells) -> list[str]:
    pairs = map(",".join, pairwise(cells))
    return [it for it in pairs if re.fullmatch(r"\+?[1-9][0-9]{0,2},[0-9]{3}", it)]
