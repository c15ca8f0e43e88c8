"""Reading an outcome table that was typed, or pasted from a sheet."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf

from battles.rules.rolls.cells import Line, lines_of
from battles.rules.rolls.notation import MAX_TOTAL, read_roll
from battles.rules.rolls.spans import Span, is_chance, is_date, span_at_start, whole_span
from battles.rules.rolls.tables import MAX_OUTCOME_CHARACTERS, MAX_ROWS, Row
from warroom.core.errors import Refusal

MAX_TABLE_CHARACTERS = 120_000
_MAX_LINES = 5 * MAX_ROWS

_ANY = Span(None, None)
_EXAMPLE = "Write a row like 26-75 Fails unseen."
_NO_OUTCOME = f"it has totals but no outcome. {_EXAMPLE}"
_HEADER_WORD = (
    r"\d*d(?:\d+|%)|dic?e|rolls?|totals?|range|score|number|from|to|up|at|least|min|max|low|high"
    r"|results?|outcomes?|effects?|events?|notes?|description|chance"
)
_A_HEADING = re.compile(
    rf"#+ .*|#|.*:|\w+ table|.*\(\d*d(?:\d+|%)\)|(?:(?:{_HEADER_WORD})\b\W*)+"
    rf"|(?:{_HEADER_WORD})[,;] .*",
    re.IGNORECASE,
)
_STARTS_LIKE_TOTALS = re.compile(r"[-−–+<>≤≥(\[=]* ?\d(?!\d*(?:d[\d%]|st\b|nd\b|rd\b|th\b))", re.I)
_HOLDS_TOTALS = re.compile(r"\d ?(?:[-–—]|to) ?\d|\d ?%|\d\+?\)?$")
_GROUPING = re.compile(r"(?<=\d)[. '’](?=\d{3}\b)")
_FROM_AND_TO = re.compile(r"(?:from|min|low)\w*\W+(?:to|max|high)\w*\b", re.IGNORECASE)
_BEFORE_AN_OUTCOME = re.compile(r"^(?:[ :,;|=)→]|->|=>|\.(?!\.)|[-–—](?!\d))+")


@dataclass(frozen=True)
class Pasted:
    rows: tuple[Row, ...]
    covers: Span  # as it was written, although the end rows also take any total beyond them

    def dice(self, typed: str = "") -> str:
        """The roll for this table. Rows from 1 to a last number imply their own."""
        least, most = self.covers.least, self.covers.most
        if not typed:
            if least in (None, 1) and most is not None and most > 1:
                return read_roll(f"d{most}").expression
            raise Refusal("no_die", "The rows do not show which dice to roll. Give them, like 2d6.")
        roll = read_roll(typed)
        if roll.label:
            raise Refusal("unreadable_roll", f"Give only the dice, without “{roll.label[:20]}”.")
        lowest, highest = roll.bounds
        if least is not None and lowest < least:
            fault = f"{lowest}, but the rows start at {least}. Start the first with “up to”"
        elif most is not None and highest > most:
            fault = f"{highest}, but the rows end at {most}. End the last with a +"
        else:
            return roll.expression
        raise Refusal("bad_table", f"{roll.expression} can give {fault}, or change the dice.")


@dataclass(frozen=True)
class _Entry:
    line: Line
    span: Span
    outcome: str


def read_table(text: str) -> tuple[Row, ...]:
    """One row to a line: the totals, and then the outcome, like `26-75 Fails unseen`."""
    return read_pasted(text).rows


def read_pasted(text: str) -> Pasted:
    if len(text) > MAX_TABLE_CHARACTERS or len(text.strip().splitlines()) > _MAX_LINES:
        most = f"{MAX_ROWS} rows and {MAX_TABLE_CHARACTERS:,} characters"
        raise Refusal("past_limit", f"A table has at most {most}.")
    lines = lines_of(text)
    found = [_entry(it) for it in lines]
    has_totals = any(it and it.span != _ANY for it in found) or (len(found) == 1 and found[0])
    entries = _with_totals(lines, found) if has_totals else _bare_list(lines)
    if not 1 <= len(entries) <= MAX_ROWS:
        raise Refusal("bad_table", f"A table has from 1 to {MAX_ROWS} rows. {_EXAMPLE}")
    entries.sort(key=lambda it: _first_of(it.span.least, it.span.most, inf))
    tops = [_top(before, after) for before, after in pairwise(entries)]
    last = entries[-1].span
    tops.append(int(_first_of(last.most, last.least, tops[-1] + 1 if tops else 1)))
    return Pasted(tuple(map(_row, entries, tops)), Span(entries[0].span.least, last.most))


def _entry(line: Line) -> _Entry | None:
    """None for a line with no totals."""
    first, *rest = line.cells
    _refuse_lookalikes(line, first)
    if span := whole_span(first):
        return _from_cells(line, span, rest)
    if start := span_at_start(first):
        outcome = line.joiner.join(filter(None, [_BEFORE_AN_OUTCOME.sub("", start[1]), *rest]))
        return _Entry(line, start[0], outcome)
    if rest and whole_span(rest[-1]):  # the outcomes' column comes first
        totals = [it for it in rest[-2:] if whole_span(it)]
        return _entry(replace(line, cells=(*totals, *line.cells[: -len(totals)])))
    if _STARTS_LIKE_TOTALS.match(first):
        raise line.refusal(f"cannot read the totals in “{first[:30]}”. {_EXAMPLE}")
    if rest:
        _refuse_lookalikes(line, rest[-1])
    return None


def _refuse_lookalikes(line: Line, cell: str) -> None:
    for text in (cell, cell.partition(" ")[0]):
        if is_date(text):
            raise line.refusal(
                f"“{text[:30]}” looks like a range that a spreadsheet turned into a date. "
                "Write it like 1 to 5, or format the column as text and type it again."
            )
    if is_chance(cell):
        raise line.refusal(
            f"“{cell[:30]}” is a chance, and a row needs totals. "
            "On a d100, write 25% and then 50% as 1-25 and 26-75."
        )


def _from_cells(line: Line, span: Span, rest: list[str]) -> _Entry:
    to = whole_span(_GROUPING.sub("", rest[0])) if len(rest) > 1 and span.is_single else None
    if to and to.is_single:
        span, rest = Span(span.least, to.most), rest[1:]
    if len(rest) > 1:
        rest = [it for it in rest if not (is_chance(it) and it.endswith("%"))] or rest
    if len(rest) > 1 and any((it := whole_span(cell)) and not it.is_single for cell in rest):
        raise line.refusal("it has two columns of totals. Keep one, with one row to a line.")
    return _Entry(line, span, line.joiner.join(rest))


def _with_totals(lines: list[Line], found: list[_Entry | None]) -> list[_Entry]:
    first = next(at for at, it in enumerate(found) if it)
    above, entries = lines[:first], [it for it in found if it]
    for line, entry in zip(lines[first:], found[first:], strict=True):
        if not entry and line.cells not in (it.cells for it in above):  # a header may come again
            raise line.refusal(f"“{line.text[:30]}” has no totals. {_EXAMPLE}")
    *earlier, last = entries
    are_dashed = earlier and all(re.match(r"\d+ [-–—] \D", it.line.text) for it in earlier)
    if are_dashed and re.match(r"\d+ [-–—] \d+ ", last.line.text):
        cause = "its second number could end a range or begin the outcome."
        raise last.line.refusal(f"{cause} Put a colon after the totals, like 6: 10 wolves.")
    if above:
        _require_a_heading(above[-1], entries)
        entries = _as_headed(entries, above[-1])
    return _as_tops(entries) if _are_tops(entries) else entries


def _are_tops(entries: list[_Entry]) -> bool:
    """Single numbers that rise in leaps, as the rules write a table. Shares of 100 could too."""
    numbers = [it.span.most or 0 for it in entries if it.span.is_single]
    steps = [after - before for before, after in pairwise(numbers)]
    # One leap among steps of 1 is likelier a row that was left out.
    are_leaps = bool(steps) and min(steps) > 0 and 2 * steps.count(1) < len(steps)
    return len(numbers) == len(entries) and are_leaps and sum(numbers) != 100


def _as_tops(entries: list[_Entry]) -> list[_Entry]:
    return [replace(it, span=Span(None, it.span.most)) for it in entries]


def _require_a_heading(line: Line, entries: list[_Entry]) -> None:
    """Any words will do if the rows below leave no room for another."""
    is_whole = len(entries) > 1 and min(_first_of(it.span.least, 1) for it in entries) <= 1
    if not (is_whole or _A_HEADING.fullmatch(line.text)):
        cause = f"“{line.text[:30]}” could be a title, or a row with no totals."
        raise line.refusal(f"{cause} Remove it, or give it its totals.")


def _as_headed(entries: list[_Entry], header: Line) -> list[_Entry]:
    """A column of single numbers may be headed as the tops of the rows, or as their bottoms."""
    heading = header.cells[0]
    if _FROM_AND_TO.match(header.text):
        for entry in entries:
            if entry.span.is_single and whole_span(entry.outcome):
                raise entry.line.refusal(_NO_OUTCOME)
    elif all(it.span.is_single for it in entries):
        if re.search(r"\b(up[ _]to|at most|max(imum)?)\b|^to$", heading, re.IGNORECASE):
            return _as_tops(entries)
        if re.search(r"\b(at least|min(imum)?)\b|^from$", heading, re.IGNORECASE):
            return [replace(it, span=Span(it.span.least, None)) for it in entries]
    return entries


def _bare_list(lines: list[Line]) -> list[_Entry]:
    """Each outcome is as likely as the next."""
    is_set_apart = len(lines) > 2 and lines[0].number + 1 < lines[1].number == lines[2].number - 1
    lines = lines[is_set_apart:]
    while lines and _A_HEADING.fullmatch(lines[0].text):
        lines = lines[1:]
    numbered = [it for it in lines if _HOLDS_TOTALS.search(it.text)]
    if 2 * len(numbered) > len(lines):
        raise numbered[0].refusal(f"put the totals before the outcome. {_EXAMPLE}")
    return [_Entry(it, Span(at, at), it.text) for at, it in enumerate(lines, 1)]


def _top(entry: _Entry, after: _Entry) -> int:
    """The highest total of a row, which the next must take up from."""
    for it in (entry, after):
        _require_rising(it)
    own, next_ = entry.span, after.span
    if own.most is None:
        is_ladder = own.least is not None and next_.most is None  # `1+`, `26+`, `76+`
        if is_ladder and next_.least is not None and next_.least != own.least:
            return next_.least - 1
    elif next_.least is None:
        if _first_of(next_.most, inf) > own.most:
            return own.most
    elif next_.least == own.most + 1:
        return own.most
    elif next_.least > own.most:
        low, high = own.most + 1, next_.least - 1
        hint = f" If a number is the top of its row, write up to {next_.least}." * next_.is_single
        raise after.line.refusal(
            f"no row covers {low if low == high else f'{low} to {high}'}, "
            f"between this and line {entry.line.number}.{hint}"
        )
    shared = _first_of(next_.least, next_.most, own.least, 1)
    raise after.line.refusal(f"it overlaps line {entry.line.number}: both cover {shared}.")


def _require_rising(entry: _Entry) -> None:
    least, most = entry.span.least, entry.span.most
    if least is not None and most is not None and least > most:
        raise entry.line.refusal(f"{least} to {most} runs backwards. Put the lower total first.")


def _row(entry: _Entry, top: int) -> Row:
    _require_rising(entry)
    if not entry.outcome:
        raise entry.line.refusal(_NO_OUTCOME)
    if len(entry.outcome) > MAX_OUTCOME_CHARACTERS:
        cause = f"an outcome has at most {MAX_OUTCOME_CHARACTERS} characters."
        raise entry.line.refusal(cause, "past_limit")
    if abs(top) > MAX_TOTAL:
        raise entry.line.refusal(f"no total passes {MAX_TOTAL:,}.", "past_limit")
    return Row(up_to=top, outcome=entry.outcome)


def _first_of(*values: float | None) -> float:
    return next(it for it in values if it is not None)
