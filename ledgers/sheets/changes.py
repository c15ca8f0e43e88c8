"""A sheet of gains and losses. Every number is a change, since spreadsheets drop the plus sign."""

import csv
import io
import re
from dataclasses import dataclass, replace

from django.core.cache import cache

from ledgers.models import House, Resource
from ledgers.selectors.batches import Wish
from ledgers.sheets import cells
from ledgers.sheets.columns import Column, columns_by_kind
from ledgers.sheets.grids import read_grid
from ledgers.sheets.headers import Vocabulary
from ledgers.sheets.names import Spellings
from ledgers.sheets.reading import Fault, Sheet, read_sheet
from ledgers.sheets.rows import PLAIN_GOODS
from ledgers.sheets.uploads import KEPT_SECONDS
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.core.numbers import plain_forms

LONGEST_SHEET = 250_000  # characters


@dataclass
class Changes:
    wishes: list[Wish]
    notes: list[str]
    faults: list[Fault]


def read_changes(content: bytes) -> Changes:
    sheet = read_sheet(content, "houses", columns=_columns())
    changes = Changes([], sheet.notes, sheet.faults)
    if not sheet.faults and sum(bool(it.column) for it in sheet.headings) < 2:
        changes.faults.append(Fault(None, None, "No column is headed Men, Ships, Levy or a good."))
    houses = {it.name: it for it in House.objects.all()}
    spellings = Spellings(lambda what: houses, changes.notes.append)
    rows_by_name: dict[str, int] = {}
    for row in sheet.rows:
        try:
            if (name := spellings.known("house", row.values["house"])) is None:
                raise Refusal("no_such_house", f"There is no House called {row.values['house']}.")
            if (first := rows_by_name.setdefault(name, row.number)) != row.number:
                raise Refusal("named_twice", f"{name} is already in row {first}.")
        except Refusal as refusal:
            changes.faults.append(sheet.fault_at(row.number, "house", refusal.message))
            continue
        changes.wishes += [
            Wish(houses[name], key.removeprefix("good:"), amount, f"Row {row.number}")
            for key, amount in row.values.items()
            if key != "house" and amount
        ]
    if _has_unsigned(sheet):
        changes.notes.append("A number with no sign is added. To set totals, import the sheet.")
    changes.faults.sort(key=lambda it: it.row or 0)
    return changes


def keep_upload(actor: Member, content: bytes) -> list[str]:
    """Keeps the file as text for the form, and returns what is worth knowing about it."""
    grid = read_grid(content, Vocabulary(_columns()).score)
    csv.writer(text := io.StringIO(), delimiter=grid.separator or "\t").writerows(grid.rows)
    if len(written := text.getvalue().rstrip("\r\n\t")) > LONGEST_SHEET:
        message = f"It has more than {LONGEST_SHEET:,} characters. Keep only the columns to apply."
        raise Refusal("too_long", message)
    cache.set(f"batch:{actor.pk}", written, KEPT_SECONDS)
    has_hidden = bool(grid.layout.hidden_rows or grid.layout.hidden_columns)
    return grid.notes + ["Its hidden rows and columns were read too."] * has_hidden


def uploaded_cells(actor: Member) -> str:
    return str(cache.get(f"batch:{actor.pk}", ""))


def _columns() -> list[Column]:
    house, *others = columns_by_kind()["houses"]
    counted = (Resource.MEN, Resource.SHIPS, *PLAIN_GOODS)
    amounts = [it for it in others if it.key in counted or it.key.startswith("good:")]
    levy = Column(Resource.LEVY.value, "Levy", _change, "levy pool, levies, men unraised")
    return [house, *(replace(it, read=_change) for it in amounts), levy]


def _change(text: str) -> int:
    """A loss is `-300`, with any dash, or `(300)` as accountants write it."""
    typed = plain_forms(text).removeprefix("'")
    if re.fullmatch(r"0[0-9]{2}", typed):
        message = f"“{typed}” looks like the end of a number that a comma has cut in two."
        raise Refusal("bad_cell", message)
    if loss := re.fullmatch(r"[-−–—‐] ?([0-9].*)|\(([0-9].*)\)", typed):
        return -cells.count(loss[1] or loss[2])
    return cells.amount(typed)


def _has_unsigned(sheet: Sheet) -> bool:
    amounts = (it for row in sheet.rows for it in row.values.values() if isinstance(it, int))
    return any(it > 0 and not isinstance(it, cells.Gain) for it in amounts)
