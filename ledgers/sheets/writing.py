"""A table as a CSV or XLSX file, in which text is never taken for a formula."""

import codecs
import csv
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from typing import IO

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from ledgers.sheets.cells import UNFIT

Cell = str | int | Decimal | datetime | None
Table = Iterable[Sequence[Cell]]  # the header first

# An apostrophe goes before these, and `grids.py` takes one off again.
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]|[\t\r]")


def write(table: Table, name: str, suffix: str, file: IO[bytes]) -> None:
    """Neither kind is ever held whole in memory."""
    table = ([_fit(cell) for cell in row] for row in table)
    if suffix == "csv":
        _write_csv(table, file)
    else:
        _write_xlsx(table, name, file)


def _fit(cell: Cell) -> Cell:
    """Without the characters that would break the file, whatever was stored."""
    return UNFIT.sub("", ILLEGAL_CHARACTERS_RE.sub("", cell)) if isinstance(cell, str) else cell


def _write_csv(table: Table, file: IO[bytes]) -> None:
    def written(cell: Cell) -> Cell:
        if isinstance(cell, datetime):
            return f"{cell.astimezone(UTC):%Y-%m-%d %H:%M:%S}"
        return f"'{cell}" if isinstance(cell, str) and _LIKE_A_FORMULA.match(cell) else cell

    text = codecs.getwriter("utf-8-sig")(file)  # without the mark, Excel garbles accents
    csv.writer(text).writerows(map(written, row) for row in table)


def _write_xlsx(table: Table, name: str, file: IO[bytes]) -> None:
    book = Workbook(write_only=True)
    tab = book.create_sheet(name[:31])
    tab.freeze_panes = "A2"

    def written(cell: Cell) -> object:
        if isinstance(cell, datetime):
            return cell.astimezone(UTC).replace(tzinfo=None, microsecond=0)
        if isinstance(cell, str) and cell.startswith(("=", "#")):  # a formula, or an error
            text = WriteOnlyCell(tab, cell)
            text.data_type = "s"
            return text
        return None if cell == "" else cell

    for row in table:
        tab.append([written(cell) for cell in row])
    book.save(file)
