"""Reading a list of entrants that staff type, or paste from a thread or a sheet."""

import re
from typing import NamedTuple

from battles.rules.bouts.records import MAX_ENTRANTS
from ledgers.models.skills import MAX_CAP
from ledgers.sheets import cells
from warroom.core.errors import Refusal

_CELL_END = re.compile(r"[\t,;|]")
_LIST_MARK = re.compile(r"^(?:[0-9]+[.)]|[-*•])\s+")
_NUMBER = r"[-−+]?[0-9]{1,9}"
# A bare number may be part of the name, as in `Rider 12`.
_WITH_SKILL = re.compile(rf"(.+?)(?: ?\(({_NUMBER})\)| (?=[-−+])({_NUMBER})|: ?({_NUMBER}))")
_DASHED = re.compile(r".* [-–—] [0-9]+")
_HEADINGS = {"name", "names", "entrant", "entrants", "character", "knight", "rider", "skill"}


class Guest(NamedTuple):
    name: str
    skill: int | None = None


def read_guests(text: str) -> list[Guest]:
    guests = []
    for number, line in enumerate(text.splitlines(), 1):
        parts = (cells.tidy(it.strip().strip('"')) for it in _CELL_END.split(line))
        row = list(filter(None, parts))
        if not _HEADINGS.issuperset(it.lower().removesuffix(":") for it in row):
            try:
                guests.append(_read_guest(row))
            except Refusal as refusal:
                raise Refusal(refusal.code, f"Line {number}: {refusal.message}") from None
        if len(guests) > MAX_ENTRANTS:
            raise Refusal("past_limit", f"A tourney takes at most {MAX_ENTRANTS} entrants.")
    return guests


def _read_guest(row: list[str]) -> Guest:
    name, *rest = [_LIST_MARK.sub("", row[0]), *row[1:]]
    if not rest and (found := _WITH_SKILL.fullmatch(name)):
        name, *rest = filter(None, found.groups())
    is_clear = len(rest) < 2 and all(re.fullmatch(_NUMBER, it) for it in rest)
    if not is_clear or _DASHED.fullmatch(name) or re.fullmatch(_NUMBER, name):
        message = "Give one name with no comma in it, and then any skill, like Ser Hugh +3."
        raise Refusal("invalid", message)
    skill = int(rest[0].replace("−", "-")) if rest else None
    if abs(skill or 0) > MAX_CAP:
        raise Refusal("past_limit", f"A skill is from -{MAX_CAP} to {MAX_CAP}.")
    return Guest(cells.name(name), skill)
