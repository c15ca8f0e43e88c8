"""Sets of rows, as people write them: `3, 7-9`."""

import re
from itertools import groupby

from warroom.core.errors import Refusal
from warroom.core.words import listed

MAX_TYPED = 1_000


def read_row_numbers(text: str, first: int, last: int) -> set[int]:
    if len(text) > MAX_TYPED:
        raise Refusal("bad_rows", f"The rows to leave out may take {MAX_TYPED:,} characters.")
    numbers: set[int] = set()
    for piece in re.findall(r"[^\s,;]+", re.sub(r" ?[-–] ?", "-", text)):
        run = re.fullmatch(r"([0-9]+)(?:-([0-9]+))?", piece)
        start, end = (int(run[1]), int(run[2] or run[1])) if run else (0, 0)
        if not first <= start <= end <= last:
            message = f"Give rows from {first} to {last}, like 3, 7-9."
            raise Refusal("bad_rows", f"Cannot leave out “{piece[:20]}”. {message}")
        numbers.update(range(start, end + 1))
    return numbers


def rows_named(numbers: set[int]) -> str:
    """With each run of rows as a range."""
    grouped = groupby(enumerate(sorted(numbers)), lambda it: it[1] - it[0])
    runs = [[number for _, number in run] for _, run in grouped]
    named = listed(f"{it[0]}–{it[-1]}" if it[1:] else it[0] for it in runs)
    return f"{'row' if len(numbers) == 1 else 'rows'} {named}"
