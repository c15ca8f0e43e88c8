"""A tab's merged cells and hidden rows, which openpyxl's streaming reader leaves out."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO
from xml.parsers import expat

from openpyxl.worksheet.cell_range import CellRange


@dataclass
class Layout:
    merged: list[CellRange] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: list[range] = field(default_factory=list)

    def hides_column(self, number: int) -> bool:
        return any(number in it for it in self.hidden_columns)

    def spanned(self, row: int, width: int) -> set[int] | None:
        """The indexes of a row's cells that are merged into one on their left. None if none is."""
        across = {(it.min_col, it.max_col) for it in self.merged if it.min_row == row}
        return {at for at in range(width) if any(a <= at < b for a, b in across)} or None

    def fill_merged(self, rows: list[list[str]], widest: int) -> Iterator[str]:
        """Copies each merged cell down its rows. Yields every step, for the caller to bound."""
        for cells in self.merged:
            at = cells.min_col - 1
            if cells.min_row > len(rows) or at >= min(widest, len(rows[cells.min_row - 1])):
                continue
            text = rows[cells.min_row - 1][at]
            for row in rows[cells.min_row : cells.max_row]:
                yield text
                if any(row):  # a row with nothing of its own stays empty
                    row += [""] * (at + 1 - len(row))
                    row[at] = text


def read_layout(tab: IO[bytes]) -> Layout:
    layout, row = Layout(), 0

    def note(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row
        tag, is_hidden = tag.rpartition(":")[2], attributes.get("hidden") in ("1", "true")
        if tag == "row":
            row = int(float(attributes.get("r", row + 1)))
            if is_hidden:
                layout.hidden_rows.add(row)
        elif tag == "col" and is_hidden:
            layout.hidden_columns.append(range(int(attributes["min"]), int(attributes["max"]) + 1))
        elif tag == "mergeCell":
            layout.merged.append(CellRange(attributes["ref"]))

    parser = expat.ParserCreate()
    parser.StartElementHandler = note
    parser.ParseFile(tab)
    return layout
