"""A grid as checked rows. Nothing here looks at what the ledgers hold."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from openpyxl.utils import get_column_letter

from ledgers.models.named import name_key
from ledgers.sheets.cells import count, tidy
from ledgers.sheets.columns import Column, columns_by_kind, heading_key, kind_of
from ledgers.sheets.grids import HEADER_WITHIN, UNCALCULATED, Cells, read_grid
from warroom.errors import Refusal

MAX_FAULTS = 1_000
_LONGEST_HEADING = 200

_TOTAL = re.compile(r"(grand |sub ?-?)?(totals?|sum)\b:?", re.IGNORECASE)
# What a row is about, where that can be named only once.
_SUBJECT = {"houses": "house", "castles": "castle", "characters": "character"}

Sums = dict[str, int | None]  # of the rows read so far, by column; None for a column of words


@dataclass(frozen=True)
class Fault:
    row: int | None  # as the spreadsheet numbers it
    column: str | None
    message: str

    def __str__(self) -> str:
        where = ", ".join(filter(None, [f"Row {self.row}" if self.row else None, self.column]))
        return f"{where}: {self.message}" if where else self.message


@dataclass(frozen=True)
class Row:
    number: int
    values: dict[str, Any]  # by column key; None where the cell is empty


@dataclass
class Heading:
    index: int
    text: str
    example: str
    column: Column | None = None

    def __str__(self) -> str:
        return self.text or self.position

    @property
    def position(self) -> str:
        return f"Column {get_column_letter(self.index + 1)}"


@dataclass
class Sheet:
    kind: str
    columns: list[Column]
    headings: list[Heading]
    notes: list[str]
    rows: list[Row] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    def fault_at(self, row: int, key: str, message: str) -> Fault:
        """At the column's heading as the sheet spells it."""
        names = [str(it) for it in self.headings if it.column and it.column.key == key]
        names += [it.label for it in self.columns if it.key == key]
        return Fault(row, names[0] if names else None, message)


def read_sheet(content: bytes, kind: str = "", mapping: Mapping[str, str] | None = None) -> Sheet:
    """`mapping` gives a column's key, or "" to leave it out, by heading or by `Column C`."""
    by_kind = columns_by_kind()
    known = {name for columns in by_kind.values() for it in columns for name in it.headings}
    mapping = {name_key(heading): key for heading, key in (mapping or {}).items()}

    def score(cells: Cells) -> int:
        return len({heading_key(cell) for cell in cells if len(cell) <= _LONGEST_HEADING} & known)

    grid = read_grid(content, score)
    rows = [(number, [*map(tidy, cells)]) for number, cells in enumerate(grid.rows, 1)]
    rows = [row for row in rows if any(row[1])]
    if not rows:
        raise Refusal("empty_sheet", "It is empty.")
    at, header = _header(rows[:HEADER_WITHIN], [score(it) for _, it in rows[:HEADER_WITHIN]])
    body = [row for row in rows if row[0] > at and row[1] != header]
    kind = kind or kind_of(header)
    sheet = Sheet(kind, by_kind[kind], _headings(header, body), grid.notes)
    sheet.notes += [f"Row {it} is above the header, and was not read." for it, _ in rows if it < at]
    _match(sheet, at, mapping)
    if not body:
        sheet.faults.append(Fault(at, None, "There are no rows below the header."))
    if not sheet.faults:
        _read_rows(sheet, body, width=max(it for it, text in enumerate(header, 1) if text))
    return sheet


def _header(rows: list[tuple[int, Cells]], scores: list[int]) -> tuple[int, Cells]:
    """The row with most known headings. With hardly any, the first that is as wide as a table."""
    if max(scores) > 1:
        return rows[scores.index(max(scores))]
    widths = [sum(map(bool, cells)) for _, cells in rows]
    wide = [at for at, width in enumerate(widths) if width * 2 > max(widths)]
    return rows[next((at for at in wide[:3] if scores[at]), wide[0])]


def _headings(header: Cells, body: list[tuple[int, Cells]]) -> list[Heading]:
    found = []
    for index, text in enumerate(header):
        example = next((it[index] for _, it in body if any(it[index : index + 1])), "")
        if text or example:
            found.append(Heading(index, text, example))
    return found


def _match(sheet: Sheet, at: int, mapping: dict[str, str]) -> None:
    free = {column.key: column for column in sheet.columns}

    def wanted(heading: Heading) -> list[Column]:
        for name in (heading.position, heading.text):
            if (chosen := mapping.get(name_key(name))) is not None:
                names = {name_key(chosen)}
                found = [it for it in sheet.columns if names & {it.key, name_key(it.label)}]
                if chosen and not found:
                    message = f"A sheet of {sheet.kind} has no column “{chosen[:40]}”."
                    sheet.faults.append(Fault(at, str(heading), message))
                return found[:1]
        return [it for it in sheet.columns if heading_key(heading.text) in it.headings]

    # A heading with one meaning goes first: Ballistas are Scorpions unless those have a column.
    wishes = [(heading, wanted(heading)) for heading in sheet.headings]
    for heading, columns in sorted(wishes, key=lambda it: len(it[1])):
        heading.column = next((free.pop(it.key) for it in columns if it.key in free), None)
        if not columns:
            sheet.notes.append(f"“{heading}” is not used.")
        elif not heading.column:
            message = f"Another column also gives {columns[0].label}. Leave one of them out."
            sheet.faults.append(Fault(at, str(heading), message))
    for column in free.values():
        if column.required:
            message = f"No column is headed {column.label}. Rename one, or say which it is."
            sheet.faults.append(Fault(at, column.label, message))


def _read_rows(sheet: Sheet, body: list[tuple[int, Cells]], width: int) -> None:
    used = [(it.index, it.column) for it in sheet.headings if it.column]
    width = max(width, *(index + 1 for index, _ in used))
    seen: dict[str, int] = {}
    sums: Sums = {}
    for number, cells in body:
        if len(sheet.faults) >= MAX_FAULTS:
            message = f"After {MAX_FAULTS:,} faults, the rows from here on were not read."
            sheet.faults.append(Fault(number, None, message))
            break
        texts = {it.key: cells[at] if at < len(cells) else "" for at, it in used}
        if _is_totals(sheet, cells, texts, sums):
            sheet.notes.append(f"Row {number} holds totals, and was not read.")
            continue
        if stray := next((at for at in range(width, len(cells)) if cells[at]), None):
            message = (
                f"“{cells[stray][:40]}” is under no heading. Give the column one, or "
                "put quotation marks round a cell of this row that holds the separator."
            )
            sheet.faults.append(Fault(number, f"Column {get_column_letter(stray + 1)}", message))
            continue
        before, values = len(sheet.faults), {}
        for _, column in used:
            try:
                values[column.key] = _read_cell(column, texts[column.key])
            except Refusal as refusal:
                sheet.faults.append(sheet.fault_at(number, column.key, refusal.message))
        if name := values.get(subject := _SUBJECT.get(sheet.kind, "")):
            if (first := seen.setdefault(name_key(str(name)), number)) != number:
                message = f"{name} is already in row {first}."
                sheet.faults.append(sheet.fault_at(number, subject, message))
            elif len(used) > 2 and sum(map(bool, cells)) == 1:
                sheet.notes.append(f"Row {number} has only a name, “{name}”. Is it a caption?")
        if len(sheet.faults) == before:
            sheet.rows.append(Row(number, values))
            for key, value in values.items():
                total = sums.get(key, 0)
                if value and total is not None:
                    sums[key] = total + value if isinstance(value, int) else None


def _read_cell(column: Column, text: str) -> object:
    if text == UNCALCULATED:
        message = "This formula has no saved result. Open the workbook and save it again."
        raise Refusal("bad_cell", message)
    if text:
        return column.read(text)
    if column.required:
        raise Refusal("bad_cell", f"This row names no {column.label}.")
    return [] if column.key == "dragons" else None


def _is_totals(sheet: Sheet, cells: Cells, texts: dict[str, str], sums: Sums) -> bool:
    """It says so and names nothing else; or it says so or names nothing, and adds up the rows."""
    words = [it for it in cells if it != UNCALCULATED and re.search(r"[^\W\d_]{2}", it)]
    if words:
        is_alone = len(words) == 1 and _TOTAL.fullmatch(words[0])
        adds_up = (_is_sum(text, sums.get(key, 0)) for key, text in texts.items() if text)
        return bool(is_alone or (_TOTAL.match(words[0]) and any(adds_up)))
    if any(texts.get(it.key) for it in sheet.columns if it.required) or not any(texts.values()):
        return False
    return all(_is_sum(text, sums.get(key, 0)) for key, text in texts.items() if text)


def _is_sum(text: str, total: int | None) -> bool:
    try:
        return text == UNCALCULATED or count(text) == total
    except Refusal:
        return False
