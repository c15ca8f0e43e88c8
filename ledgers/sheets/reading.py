"""A grid as checked rows. Nothing here looks at what the ledgers hold, but to guess its kind."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from openpyxl.utils import get_column_letter

from ledgers.models.named import name_key
from ledgers.selectors.headings import heading_key, heading_keys
from ledgers.sheets.asides import Asides
from ledgers.sheets.cells import Gain, PassedOver, tidy
from ledgers.sheets.columns import MAP_COLUMNS, ONLY_READ, Column, columns_by_kind, extra_columns
from ledgers.sheets.commas import split_cells
from ledgers.sheets.decimals import settle_marks
from ledgers.sheets.grids import UNCALCULATED, Cells, Grid, Line, read_grid
from ledgers.sheets.headers import Vocabulary, find_header
from ledgers.sheets.keeping import KEEP, WAYS, Keeper, Kept
from ledgers.sheets.kinds import kind_of
from ledgers.sheets.row_numbers import read_row_numbers, rows_named
from ledgers.sheets.rows import SUBJECTS
from warroom.core.errors import Refusal
from warroom.core.progress import Tracker, untracked
from warroom.core.words import listed

MAX_FAULTS = 1_000
_NOUNS = {"from": "place to start from", "to": "place to go to"}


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

    @property
    def adds(self) -> list[str]:
        return [key for key, value in self.values.items() if isinstance(value, Gain)]


@dataclass
class Heading:
    index: int
    text: str
    example: str
    column: Column | None = None
    ways: list[str] = field(default_factory=list)  # in which it could be kept
    kept_as: str = ""

    def __str__(self) -> str:
        return self.text or self.position

    @property
    def offers(self) -> list[tuple[str, str, bool]]:
        """Each way to keep it: its value in a mapping, its label, and whether it is chosen."""
        ways = [it for it in WAYS if it in (*self.ways, self.kept_as)]
        return [(KEEP + it, WAYS[it], it == self.kept_as) for it in ways]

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
    kept: list[Kept] = field(default_factory=list)  # to be made

    @property
    def keys(self) -> set[str]:
        return {it.column.key for it in self.headings if it.column}

    @property
    def lacks_a_column(self) -> bool:
        return any(it.required and it.key not in self.keys for it in self.columns)

    def fault_at(self, row: int, key: str, message: str) -> Fault:
        """At the column's heading as the sheet spells it."""
        names = [str(it) for it in self.headings if it.column and it.column.key == key]
        names += [it.label for it in self.columns if it.key == key]
        return Fault(row, names[0] if names else None, message)


def read_sheet(
    content: bytes,
    kind: str = "",
    mapping: Mapping[str, str] | None = None,
    skip: str = "",
    columns: list[Column] | None = None,
    track: Tracker = untracked,
) -> Sheet:
    """`mapping` gives a column's key, or "" to leave it out, by heading or by `Column C`.

    It may also give `keep:public`, `keep:private` or `keep:good`. `skip` lists rows to leave out,
    like `3, 7-9`. `columns` are read in place of the kind's own.
    """
    if kind in MAP_COLUMNS:
        return _read(content, {kind: MAP_COLUMNS[kind]}, kind, mapping, skip, track)
    by_kind = {it: [*found, *ONLY_READ.get(it, ())] for it, found in columns_by_kind().items()}
    sheet = _read(content, by_kind, kind, mapping, skip, track, columns)
    # The map's headings have no say in a sheet of the ledgers, which may have a Days or a Terrain.
    if kind or not (sheet.lacks_a_column or _may_be_places(sheet)):
        return sheet
    other = _read(content, MAP_COLUMNS, "", mapping, skip, track)
    if not sheet.lacks_a_column:
        return other if {"place", "x", "y"} <= other.keys else sheet
    return other if len(other.keys) >= len(sheet.keys) + other.lacks_a_column else sheet


def _may_be_places(sheet: Sheet) -> bool:
    """A Name with no more than a Region is taken for a House's, unless it has an X and a Y."""
    headed = {heading_key(it.text) for it in sheet.headings if it.column}
    return sheet.keys <= {"house", "region"} and "name" in headed


def _read(
    content: bytes,
    by_kind: dict[str, list[Column]],
    kind: str,
    mapping: Mapping[str, str] | None,
    skip: str,
    track: Tracker,
    columns: list[Column] | None = None,
) -> Sheet:
    vocabulary = Vocabulary(columns or (it for found in by_kind.values() for it in found))
    grid = read_grid(content, vocabulary.score)
    rows = [(number, [*map(tidy, cells)]) for number, cells in enumerate(grid.rows, 1)]
    rows = [row for row in rows if any(row[1])]
    if not rows:
        raise Refusal("empty_sheet", "It is empty.")
    header, header_rows = find_header(rows, vocabulary, grid.layout)
    first, at, repeats = header_rows[0][0], header_rows[-1][0], [it for _, it in header_rows]
    notes = [f"Row {it} is above the header, and was not read." for it, _ in rows if it < first]
    if first < at:
        notes.append(f"Rows {first} and {at} were read as one header.")
    faults = []
    try:
        skipped = read_row_numbers(skip, at + 1, rows[-1][0])
    except Refusal as refusal:
        skipped, faults = set(), [Fault(None, None, refusal.message)]
    if skipped:
        notes.append(f"Left out, as you asked: {rows_named(skipped)}.")
    body = [it for it in rows if it[0] > at and it[0] not in skipped and it[1] not in repeats]
    kind = kind or kind_of(header, body, by_kind)
    extra = extra_columns(kind)
    columns, keeper = columns or [*by_kind[kind], *extra], Keeper(kind, by_kind, extra)
    sheet = Sheet(kind, columns, _headings(header, body), grid.notes + notes, faults=faults)
    chosen = {name_key(heading): key for heading, key in (mapping or {}).items()}
    _match(sheet, at, chosen, _keep(sheet, at, chosen, keeper))
    for heading in (it for it in sheet.headings if it.kept_as or not it.column):
        texts = (text for _, cells in body for text in cells[heading.index : heading.index + 1])
        heading.ways = keeper.ways_for(heading.text, texts)
    _note_hidden(sheet, grid, body)
    if not body:
        sheet.faults.append(Fault(at, None, "There are no rows below the header."))
    if not sheet.faults:
        splits = split_cells(header, body) if grid.separator == "," else {}
        _read_rows(sheet, body, splits, track)
    sheet.notes += settle_marks(it.values for it in sheet.rows)
    sheet.notes = list(dict.fromkeys(sheet.notes))
    return sheet


def _headings(header: Cells, body: list[Line]) -> list[Heading]:
    found = []
    for index, text in enumerate(header):
        example = next((it[index] for _, it in body if any(it[index : index + 1])), "")
        if text or example:
            found.append(Heading(index, text, example))
    return found


def _keep(
    sheet: Sheet, at: int, mapping: dict[str, str], keeper: Keeper
) -> dict[int, list[Column]]:
    """The column of each heading that is to be kept, by its index, or none if it cannot be."""
    found: dict[int, list[Column]] = {}
    unmatched = {name for name, chosen in mapping.items() if chosen.startswith(KEEP)}
    for heading in sheet.headings:
        names = [name_key(heading.position), name_key(heading.text)]
        unmatched -= {*names}
        chosen = next((mapping[it] for it in names if it in mapping), "")
        if chosen.startswith(KEEP):
            way, found[heading.index] = chosen.removeprefix(KEEP), []
            try:
                found[heading.index] = [column := keeper.keep(heading.text, way)]
                heading.kept_as = "" if column in sheet.columns else way
            except Refusal as refusal:
                sheet.faults.append(Fault(at, str(heading), refusal.message))
    sheet.faults += [Fault(at, None, f"No column is headed “{it}”.") for it in sorted(unmatched)]
    sheet.kept = keeper.kept
    return found


def _match(sheet: Sheet, at: int, mapping: dict[str, str], kept: dict[int, list[Column]]) -> None:
    free = {it.key: it for it in (*sheet.columns, *(new.column for new in sheet.kept))}

    def wanted(heading: Heading) -> list[Column]:
        if heading.index in kept:
            return kept[heading.index]
        for name in (heading.position, heading.text):
            if (chosen := mapping.get(name_key(name))) is not None:
                names = {name_key(chosen)}
                found = [it for it in sheet.columns if names & {it.key, name_key(it.label)}]
                if chosen and not found:
                    message = f"A sheet of {sheet.kind} has no column “{chosen[:40]}”."
                    sheet.faults.append(Fault(at, str(heading), message))
                return found[:1]
        return [it for it in sheet.columns if heading_key(heading.text) in it.headings]

    def perhaps(heading: Heading) -> Column | None:
        if {name_key(heading.position), name_key(heading.text)} & mapping.keys():
            return None
        key = heading_key(heading.text)
        return next(
            (free.pop(it.key) for it in free.values() if key in heading_keys(it.perhaps)), None
        )

    # A heading with one meaning goes first: Ballistas are Scorpions unless those have a column.
    wishes = [(heading, wanted(heading)) for heading in sheet.headings]
    for heading, columns in sorted(wishes, key=lambda it: len(it[1])):
        heading.column = next((free.pop(it.key) for it in columns if it.key in free), None)
        if columns and not heading.column and columns[-1].is_extra:
            sheet.notes.append(f"A second “{heading}” is not used.")
        elif columns and not heading.column:
            message = f"Another column also gives {columns[0].label}. Leave one of them out."
            sheet.faults.append(Fault(at, str(heading), message))
    for heading in (it for it, columns in wishes if not columns):
        heading.column = perhaps(heading)
        if not heading.column:
            sheet.notes.append(f"“{heading}” is not used.")
    for column in free.values():
        if column.required:
            message = f"No column is headed {column.label}. Rename one, or say which it is."
            sheet.faults.append(Fault(at, column.label, message))


def _note_hidden(sheet: Sheet, grid: Grid, body: list[Line]) -> None:
    rows = grid.layout.hidden_rows & {number for number, _ in body}
    hidden = [rows_named(rows)] if rows else []
    used = (it for it in sheet.headings if it.column)
    hidden += [f"the column “{it}”" for it in used if grid.layout.hides_column(it.index + 1)]
    if hidden:
        sheet.notes.append(f"Hidden in the workbook, but read: {listed(hidden)}.")


def _read_rows(sheet: Sheet, body: list[Line], splits: dict[int, str], track: Tracker) -> None:
    used = [(it.index, it.column) for it in sheet.headings if it.column]
    width = 1 + max(it.index for it in sheet.headings if it.text or it.column)
    plain = [it for _, it in used if not it.is_extra]
    subject, asides = SUBJECTS.get(sheet.kind, ""), Asides(plain, body)
    seen: dict[str, int] = {}
    for number, cells in track(body, "Reading rows"):
        if len(sheet.faults) >= MAX_FAULTS:
            message = f"After {MAX_FAULTS:,} faults, the rows from here on were not read."
            sheet.faults.append(Fault(number, None, message))
            break
        texts = {it.key: cells[at] if at < len(cells) else "" for at, it in used}
        if aside := asides.what_is(cells, {it.key: texts[it.key] for it in plain}):
            sheet.notes.append(f"Row {number} {aside}")
        elif stray := next((at for at in range(width, len(cells)) if cells[at]), None):
            message = (
                f"“{cells[stray][:40]}” is under no heading. Give the column one, or "
                "put quotation marks round a cell of this row that holds the separator."
            )
            sheet.faults.append(Fault(number, f"Column {get_column_letter(stray + 1)}", message))
        elif number in splits:
            sheet.faults.append(Fault(number, None, splits[number]))
        else:
            before, values = len(sheet.faults), _values(sheet, number, used, texts)
            name = values.get(subject)
            if name and (first := seen.setdefault(name_key(name), number)) != number:
                message = f"{name} is already in row {first}."
                sheet.faults.append(sheet.fault_at(number, subject, message))
            if len(sheet.faults) == before:
                sheet.rows.append(Row(number, values))
                asides.count(values)


def _values(
    sheet: Sheet, number: int, used: list[tuple[int, Column]], texts: dict[str, str]
) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for _, column in used:
        try:
            values[column.key] = _read_cell(column, texts[column.key])
        except PassedOver as note:
            values[column.key] = None
            sheet.notes.append(str(note))
        except Refusal as refusal:
            sheet.faults.append(sheet.fault_at(number, column.key, refusal.message))
    if values.get("type") == "fleet" and values.get("men") and "ships" not in values:
        values["men"], values["ships"] = None, values["men"]
        sheet.notes.append("The sheet has no column of Ships, so a fleet's number is its ships.")
    return values


def _read_cell(column: Column, text: str) -> object:
    if text == UNCALCULATED:
        message = "This formula has no saved result. Open the workbook and save it again."
        if column.is_extra:
            raise PassedOver(f"A cell of {column.label} was passed over. {message}")
        raise Refusal("bad_cell", message)
    if text:
        return column.read(text)
    if column.required:
        raise Refusal("bad_cell", f"This row names no {_NOUNS.get(column.key, column.label)}.")
    return [] if column.key == "dragons" else None
