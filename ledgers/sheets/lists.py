"""Troops as a forum post lists them: `4,500 Stark` or `Umber - 3k men`, one a line."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django import forms

from ledgers.models import Good
from ledgers.sheets.cells import count, tidy
from ledgers.sheets.columns import GOODS_ALSO
from warroom.core.errors import Refusal
from warroom.core.words import amount_of, noun_for

MAX_LINES = 50
MAX_CHARACTERS = 1_500
_BULLET = re.compile(r"^(?:[-–•*·]|[0-9]{1,2}[.)]) |\[/?(?:\*|[biu]|list)\]|\*\*|^[•*·]", re.I)
_NUMBER = re.compile(r"(?<![\w.,])[-−]?[0-9]+(?:[.,'’][0-9]+| [0-9]{3}\b)*(?: ?[km])?(?!\w)", re.I)
_TOTAL = re.compile(r"\b(?:sub-?)?totals?\b|\b(?:in all|all told|altogether)\b|^sum\b|^=", re.I)
_SCALED = re.compile(
    r"[0-9] ?(?:[x×%]|hundred|thousand|million|dozen)(?![a-z])|\b[x×] ?[0-9]|×", re.I
)
_UNLISTED = ""  # the unit of what must not be taken for men
_UNITS = {
    **dict.fromkeys(
        (
            *("dragons", "dragon", "characters", "character", "commanders", "commander"),
            *("captives", "captive", "prisoners", "prisoner", "smallfolk", "engines", "engine"),
            *("trebuchets", "trebuchet", "catapults", "catapult", "rams", "siege towers"),
        ),
        _UNLISTED,
    ),
    **dict.fromkeys(("men", "man", "troops", "soldiers"), "men"),
    **dict.fromkeys(("ships", "longships", "warships", "galleys", "boats", "vessels"), "ships"),
    **dict.fromkeys(("ship", "longship", "warship", "galley", "boat", "vessel"), "ships"),
}


@dataclass(frozen=True)
class Troops:
    name: str  # whatever else the line says
    amount: int
    resource: str  # men, ships, or a good's slug

    def __str__(self) -> str:
        return f"{self.name}: " * bool(self.name) + amount_of(self.amount, self.resource)


def read_list(text: str) -> list[Troops]:
    """A total or a subtotal is checked against the lines that it sums up, and is not counted."""
    lines = [(at, tidy(_BULLET.sub("", tidy(it)))) for at, it in enumerate(text.splitlines(), 1)]
    lines = [(at, line) for at, line in lines if line]
    if len(lines) > MAX_LINES:
        raise Refusal("too_long", f"A list may have {MAX_LINES} lines.")
    units = _units() if lines else {}
    found: list[Troops] = []
    since_a_total: list[Troops] = []
    heads: dict[int, Troops] = {}  # totals that stand above the list
    for at, line in lines:
        try:
            troops = _read_line(line, units)
        except Refusal as refusal:
            raise Refusal(refusal.code, f"Line {at}: {refusal.message}") from None
        if len(lines) == 1 or not _TOTAL.search(line):
            found.append(troops)
            since_a_total.append(troops)
        elif not found:
            heads[at] = troops
        else:
            if troops.amount != totals(since_a_total)[troops.resource]:
                _check_total(at, troops, found)
            since_a_total = [it for it in since_a_total if it.resource != troops.resource]
    for at, troops in heads.items():
        _check_total(at, troops, found)
    return found


def _units() -> dict[str, str]:
    goods, units = dict(Good.objects.values_list("slug", "name")), dict(_UNITS)
    for slug in goods.keys() & GOODS_ALSO.keys():
        units |= dict.fromkeys(GOODS_ALSO[slug].split(", "), slug)
    for slug, name in goods.items():
        units |= dict.fromkeys((name.lower(), noun_for(name.lower(), 1)), slug)
    return units


def _check_total(at: int, total: Troops, lines: list[Troops]) -> None:
    if total.amount != (added := totals(lines)[total.resource]):
        message = f"Line {at}: the list adds up to {amount_of(added, total.resource)}."
        raise Refusal("bad_total", message)


def totals(troops: Iterable[Troops]) -> Counter[str]:
    added: Counter[str] = Counter()
    for line in troops:
        added[line.resource] += line.amount
    return added


def _read_line(line: str, units: dict[str, str]) -> Troops:
    numbers = _NUMBER.findall(line)
    if len(numbers) != 1 or _SCALED.search(line):
        message = f"“{line[:40]}” needs exactly one plain number, like 4,500 Stark."
        raise Refusal("bad_line", message)
    before, after = _NUMBER.split(line)
    names = "|".join(map(re.escape, sorted(units, key=len, reverse=True)))
    # A unit ends its phrase, or is a plural straight after the number: Gold Cloaks are men.
    ends = r"(?: (?:of|from) |\W*$|\s*[-–—:(,] ?)"
    rest = f"{before} {after}"
    next_to_it = re.compile(
        rf"\s*({names})(?:{ends}|(?<=s) |(?= (?:and|at|in|on|for|with) ))", re.I
    )
    unit = next_to_it.match(rest, len(before)) or re.search(rf"(?<!\w)({names}){ends}", rest, re.I)
    resource = units.get(unit[1].lower(), "men") if unit else "men"
    if resource == _UNLISTED:
        message = f"“{line[:40]}” is not men, ships or a good, and a list takes only those."
        raise Refusal("bad_line", f"{message} If they are men, put “men” after the number.")
    rest = f"{rest[: unit.start()]} {rest[unit.end() :]}" if unit else rest
    return Troops(" ".join(rest.split()).strip(" -–—:=,.;()"), count(numbers[0]), resource)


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
