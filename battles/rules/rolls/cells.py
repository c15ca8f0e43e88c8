"""Cutting a pasted table into lines and cells."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from battles.rules.rolls.spans import is_chance, is_date, span_at_start, whole_span
from warroom.core.errors import Refusal
from warroom.core.text import one_line

_JOINED_BY = {"\t": "; ", "|": "; ", ";": "; ", ",": ", "}
_UNSEEN = str.maketrans("", "", "\ufeff\u200b\u2060\x1a")
_A_RULE = re.compile(r"[-–—=_*:+|,; ]*|```\w*|sep=.?")
_A_BULLET = re.compile(r"^(?:[-*] |• ?)")
_WRAPPED = re.compile(r"""\*\*([^*]+)\*\*|`([^`]+)`|=?"([^"]+)"|'([-\d][-–\d+ ]*)""")
_BOLD_START = re.compile(r"^\*\*([^*]+)\*\*")


@dataclass(frozen=True)
class Line:
    number: int
    cells: tuple[str, ...]  # none is empty
    joiner: str = " "

    @property
    def text(self) -> str:
        return self.joiner.join(self.cells)

    def refusal(self, cause: str, code: str = "bad_table") -> Refusal:
        return Refusal(code, f"Line {self.number}: {cause}")


def lines_of(text: str) -> list[Line]:
    """Without empty lines, and the rules that are drawn under a header."""
    text = "\n".join(text.translate(_UNSEEN).splitlines())
    typed = _cut(text, "")
    best = max((_cut(text, it) for it in _JOINED_BY if it in text), key=_in_columns, default=typed)
    numbered = sum(bool(span_at_start(it.text)) for it in typed)
    if 2 * _in_columns(best) > numbered:
        return best
    # A sheet's single column still comes with its empty neighbours, or its bars.
    return _cut(text, "|" if text.lstrip().startswith("|") else "\t")


def _in_columns(lines: list[Line]) -> int:
    """How many have a cell that holds only totals."""
    return sum(
        any(whole_span(it) or is_date(it) or is_chance(it) for it in (cells[0], cells[-1]))
        for cells in (line.cells for line in lines)
        if len(cells) > 1
    )


def _cut(text: str, delimiter: str) -> list[Line]:
    try:
        rows = list(_quoted_rows(text, delimiter)) if delimiter else None
    except csv.Error:  # then its quotation marks are only punctuation
        rows = None
    if rows is None:
        split = (it.split(delimiter) if delimiter else [it] for it in text.split("\n"))
        rows = list(enumerate(split, 1))
    lines = (
        Line(number, _tidied(number, cells), _JOINED_BY.get(delimiter, " "))
        for number, cells in rows
    )
    return [it for it in lines if not _A_RULE.fullmatch(it.text)]


def _quoted_rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    escape = "\\" if delimiter == "|" and text.count("\\") == text.count("\\|") else None
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        escapechar=escape,
        skipinitialspace=True,
        strict=True,
    )
    number = 1
    for cells in reader:
        if any(delimiter in it and span_at_start(it) for it in _later_lines(cells, delimiter)):
            raise csv.Error  # two stray quotation marks have swallowed a row
        yield number, _with_thousands(cells) if delimiter == "," else cells
        number = reader.line_num + 1


def _later_lines(cells: list[str], delimiter: str) -> Iterator[str]:
    for cell in cells:
        for line in cell.split("\n")[1:]:
            yield line.replace(delimiter, f" {delimiter}")


def _with_thousands(cells: list[str]) -> list[str]:
    """Mends an outcome like `Lose 1,000 men`, which was typed with no quotation marks."""
    mended = cells[:1]
    for cell in cells[1:]:
        before = mended[-1]
        is_cut = before[-1:].isdigit() and re.match(r"\d{3}(?!\d)", cell)
        if is_cut and len(mended) > 1 and (" " in cell or not whole_span(before.strip())):
            mended[-1] += f",{cell}"
        else:
            mended.append(cell)
    return mended


def _tidied(number: int, cells: list[str]) -> tuple[str, ...]:
    try:
        tidy = [_unwrapped(one_line(it)) for it in cells]
    except Refusal as refusal:
        raise Refusal("bad_table", f"Line {number}: {refusal.message}") from None
    first, *rest = [it for it in tidy if it] or [""]
    return (_BOLD_START.sub(r"\1", _A_BULLET.sub("", first)), *rest)


def _unwrapped(cell: str) -> str:
    found = _WRAPPED.fullmatch(cell)
    return found[found.lastindex or 0].strip() if found else cell
