"""A table as a CSV or XLSX download, in which text is never taken for a formula."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from itertools import islice
from tempfile import TemporaryFile
from typing import IO

from django.http import FileResponse, Http404, HttpResponseBase, StreamingHttpResponse
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from ledgers.sheets.cells import UNFIT

Cell = str | int | Decimal | datetime | None
Table = Iterable[Sequence[Cell]]  # the header first

# An apostrophe goes before these, and `grids.py` takes one off again.
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]|[\t\r]")
_ROWS_A_WRITE = 500
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def download(table: Table, name: str, suffix: str) -> HttpResponseBase:
    """Neither kind is ever held whole in memory."""
    response: HttpResponseBase
    table = ([_fit(cell) for cell in row] for row in table)
    if suffix == "csv":
        response = StreamingHttpResponse(_as_csv(table), content_type="text/csv; charset=utf-8")
    elif suffix == "xlsx":
        response = FileResponse(_as_xlsx(table, name), content_type=_XLSX)
    else:
        raise Http404
    response["Content-Disposition"] = f'attachment; filename="{name}.{suffix}"'
    response["Cache-Control"] = "private, no-cache"
    return response


def _fit(cell: Cell) -> Cell:
    """Without the characters that would break the file, whatever was stored."""
    return UNFIT.sub("", ILLEGAL_CHARACTERS_RE.sub("", cell)) if isinstance(cell, str) else cell


def _as_csv(table: Table) -> Iterator[bytes]:
    def written(cell: Cell) -> Cell:
        if isinstance(cell, datetime):
            return f"{cell.astimezone(UTC):%Y-%m-%d %H:%M:%S}"
        return f"'{cell}" if isinstance(cell, str) and _LIKE_A_FORMULA.match(cell) else cell

    yield BOM_UTF8  # without the mark, Excel garbles accents
    remaining = iter(table)
    while rows := list(islice(remaining, _ROWS_A_WRITE)):
        csv.writer(text := io.StringIO()).writerows(map(written, row) for row in rows)
        yield text.getvalue().encode()


def _as_xlsx(table: Table, name: str) -> IO[bytes]:
    book = Workbook(write_only=True)
    tab = book.create_sheet(name[:31])
    tab.freeze_panes = "A2"

    def written(cell: Cell) -> object:
        if isinstance(cell, datetime):
            return cell.astimezone(UTC).replace(tzinfo=None, microsecond=0)
        if not isinstance(cell, str):
            return cell
        text = WriteOnlyCell(tab, cell)
        text.data_type = "s"
        return text if cell else None

    for row in table:
        tab.append([written(cell) for cell in row])
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    book.save(file)
    file.seek(0)
    return file
