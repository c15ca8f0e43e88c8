"""A file as rows of text, however it was saved."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from openpyxl import load_workbook

from ledgers.sheets.layouts import Layout, read_layout
from ledgers.sheets.unpacking import MAX_UNPACKED_BYTES, unpacked
from warroom.core.errors import Refusal
from warroom.core.files import CODE_PAGES, megabytes, require_small_file, text_and_encoding
from warroom.core.words import listed

MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_CELLS = 5_000_000  # of a workbook, with the empty ones to the left of each row's last
HEADER_WITHIN = 50  # rows
# Stands for a formula that was saved without its result, which would otherwise read as empty.
UNCALCULATED = "=(no saved result)"

_SEPARATORS = "\t;,|"
_END = "\0"
_LAST_ROW = 2**20  # in any spreadsheet program
_GUARDED = re.compile(r"^'(?='*[=+\-@])")  # see `writing.py`
_UNDERSCORED = re.compile(r"^(_{1,3})([^_]++)\1 *$")  # outside Markdown, it may be a member's name

Cells = list[str]
Line = tuple[int, Cells]  # with its number in the spreadsheet
Score = Callable[[Cells], int]  # how much a row looks like a header


@dataclass
class Grid:
    rows: list[Cells]
    notes: list[str] = field(default_factory=list)
    separator: str = ""  # of a text file
    layout: Layout = field(default_factory=Layout)  # of a workbook


def read_grid(content: bytes, score: Score) -> Grid:
    require_small_file(content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        message = "It is an old or password-protected workbook. Save it as plain XLSX or as CSV."
        raise Refusal("not_a_sheet", message)
    if content.startswith(b"PK\x03\x04"):
        return _read_workbook(content, score)
    text, encoding = text_and_encoding(content)
    grid = _read_text(text, score)
    if encoding in CODE_PAGES:
        grid.notes.append(
            f"The file is not UTF-8, and was read as {CODE_PAGES[encoding]}. "
            "If a name looks wrong, save it as UTF-8."
        )
    return grid


def _read_text(text: str, score: Score) -> Grid:
    if "\0" in text:
        raise Refusal("not_text", "It is not a text file. Save it as CSV in UTF-8, or as XLSX.")
    text = re.sub(r"\Asep=.(\r\n?|\n)", "", text.lstrip("\ufeff"))  # Excel does not count it
    text = re.sub(r"(?m)^```\w*(?=\r?$)", "", text)  # a chat's code fence
    # An open quotation mark swallows the rest of the file, and so this last line.
    lines = chain(io.StringIO(text, newline=""), [_END])
    separator = _separator(text, score)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows = _within_limits(_until_the_end(reader))
    if separator == "|":
        rows = [[_UNDERSCORED.sub(r"\2", cell) for cell in row] for row in rows]
    return Grid([[_GUARDED.sub("", cell) for cell in row] for row in rows], separator=separator)


def _until_the_end(reader: Iterable[Cells]) -> Iterator[Cells]:
    number = 1
    try:
        for row in reader:
            if row == [_END]:
                return
            if row and row[-1].endswith(_END):
                break
            yield row
            number += 1
    except csv.Error:
        message = f"A cell in row {number} has more than {csv.field_size_limit():,} characters."
        raise Refusal("not_a_sheet", f"{message} Is a quotation mark never closed?") from None
    raise Refusal("not_a_sheet", f"A quotation mark in row {number} is never closed.")


def _separator(text: str, score: Score) -> str:
    """The one that makes the best header. Commas in `40,000` mislead a detector, so it is last."""
    start = text[:20_000]

    def fit(separator: str) -> int:
        rows = csv.reader(io.StringIO(start, newline=""), delimiter=separator)
        return max(map(score, islice(rows, HEADER_WITHIN)), default=0)

    best = max(_SEPARATORS, key=fit)
    if fit(best):
        return best
    import clevercsv  # seldom needed, and it would slow the start of every process

    dialect = clevercsv.Detector().detect(start[:4_000], delimiters=list(_SEPARATORS))
    return (dialect and dialect.delimiter) or ","


def _read_workbook(content: bytes, score: Score) -> Grid:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            return _best_tab(unpacked(content), score)
    except Refusal:
        raise
    except Exception:  # openpyxl has no one error for a damaged file
        message = "It is damaged, or is not an XLSX workbook. Save it again as XLSX or as CSV."
        raise Refusal("not_a_sheet", message) from None


def _best_tab(content: bytes, score: Score) -> Grid:
    results, formulas = (
        load_workbook(io.BytesIO(content), read_only=True, data_only=it) for it in (True, False)
    )

    cells_read = characters_read = 0

    def rows_of(name: str) -> Iterator[Cells]:
        nonlocal cells_read, characters_read
        tabs = results[name], formulas[name]
        for tab in tabs:
            tab.reset_dimensions()  # some programs save wrong ones
        for shown, typed in zip(*(tab.iter_rows() for tab in tabs), strict=True):
            row = [
                UNCALCULATED
                if cell.value is None and source.data_type == "f" and cell.data_type == "n"
                else _as_shown(cell)
                for cell, source in zip(shown, typed, strict=True)
            ]
            # A few bytes can name a far column, or repeat a long text that is stored once.
            cells_read += len(row)
            characters_read += sum(map(len, row))
            _require_little_read(cells_read, characters_read)
            yield row

    def fit(name: str) -> int:
        return max(
            (score(it[:MAX_COLUMNS]) for it in islice(rows_of(name), HEADER_WITHIN)), default=0
        )

    names = [tab.title for tab in results.worksheets if tab.sheet_state == "visible"]
    best = max(names, key=fit)
    others = listed(f"“{name}”" for name in names if name != best)
    notes = [f"Read the tab “{best}”, and not {others}."] if others else []
    rows = _within_limits(rows_of(best))
    with results[best]._get_source() as source:  # type: ignore[attr-defined]
        layout = read_layout(source)
    for text in layout.fill_merged(rows, MAX_COLUMNS):
        cells_read += 1
        characters_read += len(text)
        _require_little_read(cells_read, characters_read)
    return Grid(rows, notes, layout=layout)


def _require_little_read(cells: int, characters: int) -> None:
    if cells > MAX_CELLS:
        message = f"It spans more than {MAX_CELLS:,} cells. Delete the empty columns on the right."
        raise Refusal("file_too_large", message)
    if characters > MAX_UNPACKED_BYTES:
        message = f"Unpacked, its text is larger than {megabytes(MAX_UNPACKED_BYTES)}."
        raise Refusal("file_too_large", message)


def _as_shown(cell: Any) -> str:
    """10% is stored as 0.1."""
    if isinstance(cell.value, int | float) and re.search(r"[0#] ?%", cell.number_format):
        return f"{cell.value * 100:g}%"
    return _sign(cell) + _as_text(cell.value)


def _sign(cell: Any) -> str:
    """A number is stored without its plus sign, which only its format shows."""
    is_gain = isinstance(cell.value, int | float) and cell.value >= 0
    return "+" if is_gain and cell.number_format.lstrip('"\\').startswith("+") else ""


def _as_text(value: object) -> str:
    if not isinstance(value, float):
        return "" if value is None else str(value)
    # Six decimals, so that the number 1.234 is never taken for the text "1.234".
    return str(round(value)) if abs(value - round(value)) < 1e-6 else f"{value:.6f}"


def _within_limits(rows: Iterable[Cells]) -> list[Cells]:
    kept: list[Cells] = []
    for number, row in enumerate(rows, 1):
        if any(row[MAX_COLUMNS:]):
            raise Refusal("too_wide", f"Row {number} has more than {MAX_COLUMNS} columns.")
        if number <= MAX_ROWS:
            kept.append(row[:MAX_COLUMNS])
        elif any(row) or number > _LAST_ROW:  # empty ones could hide a row from the import
            raise Refusal("too_long", f"It has more than {MAX_ROWS:,} rows. Import it in parts.")
    return kept
