"""Outcome tables: what each total of a roll means."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from pydantic import AfterValidator, Field

from battles.rules.rolls.notation import MAX_TOTAL
from warroom.core.values import Value

MAX_ROWS = 200
MAX_OUTCOME_CHARACTERS = 500


class Row(Value):
    up_to: int = Field(strict=True, ge=-MAX_TOTAL, le=MAX_TOTAL)
    outcome: str = Field(min_length=1, max_length=MAX_OUTCOME_CHARACTERS)


def _rising(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    for before, row in pairwise(rows):
        if row.up_to <= before.up_to:
            raise ValueError(f"The rows must rise, but {row.up_to} comes after {before.up_to}.")
    return rows


Rows = Annotated[tuple[Row, ...], Field(min_length=1, max_length=MAX_ROWS), AfterValidator(_rising)]


def row_for(total: int, rows: Sequence[Row]) -> int:
    """The place of the first row that the total does not pass, or else of the last."""
    return next((at for at, row in enumerate(rows) if total <= row.up_to), len(rows) - 1)


def spans(rows: Sequence[Row]) -> list[str]:
    """The totals that give each row, in words."""
    if len(rows) == 1:
        return ["Any"]
    words = [f"{rows[0].up_to} or less"]
    for before, row in pairwise(rows[:-1]):
        least = before.up_to + 1
        words.append(str(least) if least == row.up_to else f"{least} to {row.up_to}")
    return [*words, f"{rows[-2].up_to + 1} or more"]
