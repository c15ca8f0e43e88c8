"""Reading an outcome table that was typed, or pasted from a sheet."""

import re

from battles.rules.rolls.tables import MAX_OUTCOME_CHARACTERS, MAX_ROWS, Row
from warroom.core.errors import Refusal
from warroom.core.text import one_line

_LINE = re.compile(r"(?:-?[0-9]{1,15} ?[-–] ?)?(?P<up_to>-?[0-9]{1,15})[ :,;]+(?P<outcome>.+)")


def read_table(text: str) -> tuple[Row, ...]:
    """One row to a line: the totals, and then the outcome, like `26-75 Fails unseen`."""
    rows: list[Row] = []
    for number, line in enumerate(map(one_line, text.splitlines()), 1):
        if not line:
            continue
        if not (found := _LINE.fullmatch(line)):
            raise Refusal("bad_table", f"Line {number}: write it like 26-75 Fails unseen.")
        if len(found["outcome"]) > MAX_OUTCOME_CHARACTERS:
            message = f"Line {number}: an outcome has at most {MAX_OUTCOME_CHARACTERS} characters."
            raise Refusal("past_limit", message)
        if rows and int(found["up_to"]) <= rows[-1].up_to:
            raise Refusal("bad_table", f"Line {number}: the totals must rise from row to row.")
        rows.append(Row(up_to=int(found["up_to"]), outcome=found["outcome"]))
    if not 1 <= len(rows) <= MAX_ROWS:
        raise Refusal("bad_table", f"A table has from 1 to {MAX_ROWS} rows.")
    return tuple(rows)
