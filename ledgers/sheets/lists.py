"""Troops as a forum post lists them: `4,500 Stark` or `Umber - 3k men`, one a line."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django import forms

from ledgers.models import Good
from ledgers.sheets.cells import count, tidy
from warroom.errors import Refusal
from warroom.words import amount_of, noun_for

MAX_LINES = 50
MAX_CHARACTERS = 1_500
_BULLET = re.compile(r"^(?:[-–•*·]|[0-9]{1,2}[.)]) |\[/?(?:\*|[biu]|list)\]|\*\*|^[•*·]", re.I)
_NUMBER = re.compile(r"(?<![\w.,])[-−]?[0-9]+(?:[.,'’][0-9]+| [0-9]{3}\b)*(?: ?[km])?(?!\w)", re.I)
_UNITS = {
    **dict.fromkeys(("men", "man", "troops", "soldiers"), "men"),
    **dict.fromkeys(("ships", "ship", "longships", "galleys"), "ships"),
}


@dataclass(frozen=True)
class Troops:
    name: str  # whatever else the line says
    amount: int
    resource: str  # men, ships, or a good's slug

    def __str__(self) -> str:
        return f"{self.name}: " * bool(self.name) + amount_of(self.amount, self.resource)


def read_list(text: str) -> list[Troops]:
    """A `Total` line is checked against those above it, and is not counted."""
    lines = [(at, tidy(_BULLET.sub("", tidy(it)))) for at, it in enumerate(text.splitlines(), 1)]
    lines = [(at, line) for at, line in lines if line]
    if len(lines) > MAX_LINES:
        raise Refusal("too_long", f"A list may have {MAX_LINES} lines.")
    units = dict(_UNITS)
    for slug, name in Good.objects.values_list("slug", "name") if lines else ():
        units |= dict.fromkeys((name.lower(), noun_for(name.lower(), 1)), slug)
    found: list[Troops] = []
    for at, line in lines:
        try:
            troops = _read_line(line, units)
        except Refusal as refusal:
            raise Refusal(refusal.code, f"Line {at}: {refusal.message}") from None
        if troops.name.casefold() not in ("total", "in total", "in all", "sum"):
            found.append(troops)
        elif troops.amount != (added := totals(found)[troops.resource]):
            raise Refusal("bad_total", f"Line {at}: the lines above it add up to {added:,}.")
    return found


def totals(troops: Iterable[Troops]) -> Counter[str]:
    added: Counter[str] = Counter()
    for line in troops:
        added[line.resource] += line.amount
    return added


def _read_line(line: str, units: dict[str, str]) -> Troops:
    numbers = _NUMBER.findall(line)
    if len(numbers) != 1:
        message = f"“{line[:40]}” needs exactly one number, like 4,500 Stark."
        raise Refusal("bad_line", message)
    rest = _NUMBER.sub(" ", line)
    names = "|".join(map(re.escape, sorted(units, key=len, reverse=True)))
    # A unit ends the line, or comes before "of" or "from": Gold Cloaks are men, not gold.
    unit = re.search(rf"(?<!\w)({names})(?: (?:of|from) |\W*$|\s*[-–—:(,] ?)", rest, re.I)
    rest = f"{rest[: unit.start()]} {rest[unit.end() :]}" if unit else rest
    name = " ".join(rest.split()).strip(" -–—:=,.;()")
    return Troops(name, count(numbers[0]), units.get(unit[1].lower(), "men") if unit else "men")


class PastedList(forms.CharField):
    """Cleans to its text, once that is known to be readable."""

    widget = forms.Textarea(attrs={"rows": 3})

    def __init__(self, **options: Any) -> None:
        super().__init__(label="Paste a list", max_length=MAX_CHARACTERS, required=False, **options)

    def clean(self, value: Any) -> str:
        text: str = super().clean(value)
        try:
            read_list(text)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message, refusal.code) from None
        return text
