"""Guessing what a sheet lists, from its headings in any order, and then from its cells."""

import re

from ledgers.models import House
from ledgers.selectors.headings import heading_key, heading_keys
from ledgers.sheets.asides import is_total
from ledgers.sheets.columns import OWNED_BY, SWORN_TO, TYPE_PERHAPS, Column
from ledgers.sheets.grids import Cells, Line
from ledgers.sheets.names import house_likeness

ROW_IS = {
    "houses": "a House, with all that it has",
    "armies": "one army or fleet",
    "castles": "one castle",
    "characters": "one character",
    "places": "one place on the map",
    "roads": "one road or sea lane",
}
_TYPES = {"army", "fleet", "navy"}  # not Land or Naval, which a House might be


class _Clues:
    def __init__(self, header: Cells, body: list[Line], by_kind: dict[str, list[Column]]) -> None:
        self._keys, self._by_kind = [*map(heading_key, header)], by_kind
        self._rows = [it for _, it in body if sum(map(bool, it)) > 1]

    def headed(self, headings: str) -> list[int]:
        keys = heading_keys(headings)
        return [at for at, it in enumerate(self._keys) if it in keys]

    def has(self, kind: str, *wanted: str) -> list[int]:
        """Where those columns of that kind are. `yield` stands for every yield."""
        found = (it.headings for it in self._by_kind[kind] if it.key.partition(":")[0] in wanted)
        keys = set[str]().union(*found)
        return [at for at, it in enumerate(self._keys) if it in keys]

    def known_to(self, *kinds: str) -> set[int]:
        keys = set[str]().union(*(it.headings for kind in kinds for it in self._by_kind[kind]))
        return {at for at, it in enumerate(self._keys) if it in keys}

    def texts(self, places: list[int]) -> list[str]:
        return [row[at] for at in places for row in self._rows if any(row[at : at + 1])]

    def is_first(self, heading: str) -> bool:
        return next(filter(None, self._keys), "") == heading


def kind_of(header: Cells, body: list[Line], by_kind: dict[str, list[Column]]) -> str:
    clues = _Clues(header, body, by_kind)
    if "houses" not in by_kind:
        return "roads" if len(clues.known_to("roads")) > len(clues.known_to("places")) else "places"
    if clues.headed("character, character name") or _rates_names(clues):
        return "characters"
    types = {*map(heading_key, clues.texts(clues.headed(f"type, {TYPE_PERHAPS}")))}
    if types & _TYPES and not clues.has("houses", "castle", "homeland"):
        return "armies"
    if clues.has("houses", "strength", "sea", "homeland", "dragons", "levy_cap"):
        return "houses"
    if clues.has("houses", "castle") or clues.headed("castle name"):
        return "castles" if _lists_castles(clues) else "houses"
    # Army may head a number of men, or the names of armies.
    named = clues.texts(clues.headed("army, army name, force, host"))
    if (clues.headed("army") and clues.has("armies", "men")) or any(
        re.match(r"[^\W\d]|\d+\w\w ", it) for it in named
    ):
        return "armies"
    has_troops = clues.has("armies", "men", "ships")
    if clues.headed("name") and (kind := _kind_of_names(clues)):
        return kind
    return "armies" if has_troops and clues.has("armies", "place") else "houses"


def _rates_names(clues: _Clues) -> bool:
    """Names with skills, and nothing that a character has not. A House's Arms are no number."""
    of_others = clues.known_to("houses", "armies", "castles")
    skills = [at for at in clues.has("characters", "skill") if at not in of_others]
    if not (clues.headed("name") and skills and of_others <= clues.known_to("characters")):
        return False
    rated = clues.texts(skills)
    return len(skills) > 1 or not rated or any(re.match(r"\W*\d", it) for it in rated)


def _kind_of_names(clues: _Clues) -> str:
    """Beside a column of Houses, one that is headed Name holds something else."""
    has_owner, has_troops = clues.has("armies", "house"), clues.has("houses", "men", "ships")
    if clues.has("houses", "garrison", "siege_level", "smallfolk", "yield"):
        return "castles" if has_owner or (clues.headed(SWORN_TO) and not has_troops) else ""
    if has_troops:
        return "armies" if has_owner else ""
    return "characters" if has_owner or clues.headed(f"title, age, {SWORN_TO}") else ""


def _lists_castles(clues: _Clues) -> bool:
    """Houses with their castles have much the same headings as castles with their Houses."""
    has_men = clues.has("houses", "men")
    if clues.has("houses", "ships") or clues.headed("seat, capital"):
        return False
    if clues.is_first("castle") or (clues.headed(OWNED_BY) and not clues.has("houses", "house")):
        return True
    house, castle = clues.has("characters", "house"), clues.has("castles", "castle")
    has_garrison = clues.has("houses", "garrison")
    if not (house and castle) or (has_men and has_garrison):
        return False
    has_goods = clues.has("houses", "food", "gold", "scorpions", "good")
    is_castle_first = castle[0] < house[0]
    if not is_castle_first and (has_men or (has_goods and not has_garrison)):
        return False  # the amounts are all that the House has
    known = {*map(house_likeness, House.objects.values_list("name", flat=True))}
    exist = [house_likeness(it) in known for it in clues.texts(house) if not is_total(it)]
    return any(exist) and (is_castle_first or all(exist))
