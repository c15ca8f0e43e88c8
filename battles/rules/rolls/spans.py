"""The totals of a table's row, as people write them: `26-75`, `76+`, `up to 25`."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Span:
    """An end that is None is open."""

    least: int | None
    most: int | None

    @property
    def is_single(self) -> bool:
        return self.least is not None and self.least == self.most


_NUMBER = r"[-−–+]?(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.0{1,2})?"
_ENDS = r"(?=$|[ :;|=)→]|[.,](?!\d)|[-–—](?! ?\d))"
_LOWER, _HIGHER = "less|lower|fewer|under|below", "more|higher|greater|over|above|up|better"
# `over` and `under` leave their own number out.
_FORMS = [
    re.compile(form.replace("#", _NUMBER) + _ENDS, re.IGNORECASE)
    for form in (
        r"(?:from )?(?P<least>#) ?(?:[-‐‑‒–—−~…]|\.{2,3}|to|through) ?(?P<most>#)",
        r"(?:up to|at most|<=|≤) ?(?P<most>#)",
        rf"(?P<most>#) (?:or|and|&) (?:{_LOWER})",
        r"(?:under|below|less than|<) ?(?P<under>#)",
        r"(?:at least|from|>=|≥) ?(?P<least>#)",
        rf"(?P<least>#)(?:\+| \+(?= |$)| (?:or|and|&) (?:{_HIGHER}))",
        r"(?:over|above|more than|>) ?(?P<over>#)",
        r"(?P<least>#)(?: or |, ?)(?P<next>\d{1,2})(?=$|:)",
        r"(?P<least>#) or (?P<next>#)",
        r"(?P<only>#)",
        r"(?:anything else|otherwise|else|any(?=:|$))",
    )
]
_MONTH = "(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}"
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d{{1,2}}\1\d{{1,4}} | \d{{1,2}}/\d{{1,4}}(?!\d)"
    rf"| \d{{1,2}}[-/]{_MONTH}(?:-\d+)?$ | \d{{2}}[.\ ]{{1,2}}{_MONTH}$ | {_MONTH}[-/\ ]\d{{1,4}}$",
    re.VERBOSE | re.IGNORECASE,
)
_CHANCE = re.compile(r"(?:\d{1,3} ?[-–] ?)?\d{1,3}(?:[.,]\d+)? ?(?:%|per ?cent\b)|0[.,]\d+$")


def span_at_start(text: str) -> tuple[Span, str] | None:
    """And the rest of the text."""
    for form in _FORMS:
        if found := form.match(text):
            span = _span(found.groupdict())
            return (span, text[found.end() :]) if span else None
    return None


def whole_span(cell: str) -> Span | None:
    found = span_at_start(cell)
    return found[0] if found and not found[1].strip(".:)") else None


def is_date(text: str) -> bool:
    """What a spreadsheet makes of `1-5`."""
    return bool(_DATE.match(text))


def is_chance(text: str) -> bool:
    return bool(_CHANCE.match(text))


def _span(written: dict[str, str]) -> Span | None:
    ends = {name: _whole(text) for name, text in written.items()}
    if written.get("most") == "00":  # as on percentile dice
        ends["most"] = 100
    if "only" in ends:
        only = 100 if written["only"] == "00" else ends["only"]
        return Span(only, only)
    if "next" in ends:
        return Span(ends["least"], ends["next"]) if ends["next"] == ends["least"] + 1 else None
    return Span(
        ends["over"] + 1 if "over" in ends else ends.get("least"),
        ends["under"] - 1 if "under" in ends else ends.get("most"),
    )


def _whole(number: str) -> int:
    return int(re.sub("[−–]", "-", number).replace(",", "").partition(".")[0])
