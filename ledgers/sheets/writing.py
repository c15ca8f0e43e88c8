"""A table as a CSV or XLSX download, in which text is never taken for a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from django.http import Http404, HttpResponse
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

Cell = str | int | datetime | None
Table = Iterable[Sequence[Cell]]  # the header first

# An apostrophe goes before these, and `grids.py` takes one off again.
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]|[\t\r]")
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def download(table: Table, name: str, suffix: str) -> HttpResponse:
    if suffix == "csv":
        response = HttpResponse(_as_csv(table), content_type="text/csv; charset=utf-8")
    elif suffix == "xlsx":
        response = HttpResponse(_as_xlsx(table, name), content_type=_XLSX)
    else:
        raise Http404
    response["Content-Disposition"] = f'attachment; filename="{name}.{suffix}"'
    response["Cache-Control"] = "private, no-cache"
    return response


def _as_csv(table: Table) -> bytes:
    def written(cell: Cell) -> Cell:
        if isinstance(cell, datetime):
            return f"{cell.astimezone(UTC):%Y-%m-%d %H:%M:%S}"
        return f"'{cell}" if isinstance(cell, str) and _LIKE_A_FORMULA.match(cell) else cell

    text = io.StringIO()
    csv.writer(text).writerows(map(written, row) for row in table)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _as_xlsx(table: Table, name: str) -> bytes:
    book = Workbook(write_only=True)
    tab = book.create_sheet(name[:31])
    tab.freeze_panes = "A2"

    def written(cell: Cell) -> object:
        if isinstance(cell, datetime):
            return cell.astimezone(UTC).replace(tzinfo=None, microsecond=0)
        if not isinstance(cell, str):
            return cell
        text = WriteOnlyCell(tab, ILLEGAL_CHARACTERS_RE.sub("", cell))
        text.data_type = "s"
        return text if cell else None

    for row in table:
        tab.append([written(cell) for cell in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
