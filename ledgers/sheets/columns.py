"""The four kinds of sheet, their columns, and the headings that people give them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from ledgers.models import Character, Good
from ledgers.models.named import name_key
from ledgers.sheets import cells
from ledgers.sheets.rows import good_key, yield_key

KINDS = ("houses", "armies", "castles", "characters")
_GOODS_ALSO = {
    "scorpions": "scorpion, ballistas, ballista, ballistae",
    "food": "supplies, provisions, rations, grain, food stores",
    "gold": "treasury, coin, money, gold dragons",
    "engines": "engines, siege weapons",
}


@dataclass(frozen=True)
class Column:
    key: str
    label: str
    read: Callable[[str], object]
    also: str = ""  # other headings
    required: bool = False

    @property
    def headings(self) -> set[str]:
        return {heading_key(it) for it in (self.label, *self.also.split(","))} - {""}


def heading_key(heading: str) -> str:
    """`No. of Men`, `MEN:` and `Men (total)` are one heading."""
    words = re.sub(r"[\W_]+", " ", re.sub(r"\((total|\d ?[-–] ?\d)\)", "", name_key(heading)))
    words = re.sub(r"^(number of|no of|of|total) | (bonus|rating|count)$", "", words.strip())
    return words.replace(" ", "")


_HOUSE = Column("house", "House", cells.name, "house name, houses, family, faction", True)
_OWNER = Column("house", "House", cells.name, f"{_HOUSE.also}, owner, holder, held by", True)
_REGION = Column("region", "Region", cells.name, "kingdom, realm, province")
_PLACE = Column("place", "Place", cells.name, "location, where, position, stationed at")
_MEN = Column("men", "Men", cells.count, "troops, soldiers, manpower, army size, men at arms")
_SHIPS = Column("ships", "Ships", cells.count, "fleet, navy, warships, fleet size")
_LEVEL = Column("siege_level", "Siege Level", cells.rating(6), "siege, level, castle level, walls")
_SMALLFOLK = Column("smallfolk", "Smallfolk", cells.count, "population, peasants, civilians")
_STATES = {"alive": "free", **{it: it for it in ("free", "captive", "dead")}}

_FIXED = {
    "houses": (
        Column("house", "House", cells.name, f"{_HOUSE.also}, name", True),
        _REGION,
        Column("strength", "Strength", cells.rating(5), "str, land strength, land"),
        Column("sea", "Sea", cells.rating(5), "naval, sea strength, naval strength"),
        Column("homeland", "Homeland", cells.rating(5), "home, home land"),
        Column("men", "Men", cells.count, f"{_MEN.also}, army"),
        _SHIPS,
        Column("castle", "Castle", cells.name, "seat, keep, stronghold, holdfast, capital"),
        _LEVEL,
        Column("dragons", "Dragons", cells.dragons, "dragon"),
        _PLACE,
        Column("garrison", "Garrison", cells.count, "garrison size"),
        _SMALLFOLK,
        Column("levy_cap", "Levy Cap", cells.count, "max levy, levy limit, max men"),
    ),
    "armies": (
        Column("army", "Army", partial(cells.name, longest=100), "name, force, host, army name"),
        _OWNER,
        _PLACE,
        _REGION,
        _MEN,
        _SHIPS,
    ),
    "castles": (
        Column("castle", "Castle", cells.name, "name, castle name, keep, stronghold", True),
        _OWNER,
        _PLACE,
        _REGION,
        _LEVEL,
        Column("garrison", "Garrison", cells.count, f"men, garrison size, {_MEN.also}"),
        _SMALLFOLK,
    ),
    "characters": (
        Column("character", "Character", cells.name, "name, character name", True),
        Column("house", "House", cells.name, _HOUSE.also),
        Column("player", "Player", partial(cells.name, longest=150), "played by, member, username"),
        Column("title", "Title", cells.one_of({it: it for it in Character.Title.values})),
        Column("state", "State", cells.one_of(_STATES), "status"),
        _PLACE,
    ),
}


def columns_by_kind() -> dict[str, list[Column]]:
    """Every good of the realm has a column, and another for its yield."""
    goods = list(Good.objects.all())
    stores = [
        Column(
            good_key(it.slug),
            it.name,
            cells.count,
            _GOODS_ALSO.get(it.slug, ""),
        )
        for it in goods
    ]
    yields = [
        Column(
            yield_key(it.slug),
            f"{it.name} Yield",
            cells.count,
            f"{it.name} per day, {it.name} a day, daily {it.name}, {it.name} income",
        )
        for it in goods
    ]
    more = {"houses": stores + yields, "armies": stores, "castles": stores + yields}
    return {kind: [*_FIXED[kind], *more.get(kind, ())] for kind in KINDS}


def kind_of(header: Sequence[str]) -> str:
    keys = [key for key in map(heading_key, header) if key]

    def has(kind: str, *wanted: str) -> bool:
        return any(it.headings & {*keys} for it in _FIXED[kind] if it.key in wanted)

    if {"character", "charactername"} & {*keys}:
        return "characters"
    if has("houses", "strength", "sea", "homeland", "dragons", "levy_cap"):
        return "houses"
    if has("houses", "castle"):
        return "castles" if keys[0] == "castle" and not has("houses", "ships") else "houses"
    if ("army" in keys and has("armies", "men")) or (
        has("armies", "place") and has("armies", "men", "ships")
    ):
        return "armies"
    return "characters" if {"name", "house"} <= {*keys} and not has("houses", "men") else "houses"
