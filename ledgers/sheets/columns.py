"""The kinds of sheet, their columns, and the headings that people give them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

from ledgers.models import Good, Skill
from ledgers.models.bookkeeping import OwnColumn
from ledgers.selectors.headings import heading_keys, skill_headings
from ledgers.sheets import cells, decimals
from ledgers.sheets.rows import good_key, own_key, skill_key, yield_key

KINDS = ("houses", "armies", "castles", "characters")
MAP_KINDS = ("places", "roads")
ALL_KINDS = (*KINDS, *MAP_KINDS)
GOODS_ALSO = {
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
    perhaps: str = ""  # headings that mean this only if no other column does
    is_extra: bool = False  # it has no say in finding the header, the kind, totals or captions

    @cached_property
    def headings(self) -> set[str]:
        return heading_keys(f"{self.label}, {self.also}")


_HOUSE = Column("house", "House", cells.name, "house name, houses, family, faction", True)
OWNED_BY, SWORN_TO = "owner, holder, held by", "allegiance, affiliation, loyalty, sworn to"
_OWNER = replace(_HOUSE, also=f"{_HOUSE.also}, {OWNED_BY}", perhaps=SWORN_TO)
_REGION = Column("region", "Region", cells.name, "kingdom, realm, province")
_PLACE = Column("place", "Place", cells.name, "location, where, position, stationed at")
_MEN = Column("men", "Men", cells.amount, "troops, soldiers, manpower, army size, men at arms")
_SHIPS = Column("ships", "Ships", cells.amount, "fleet, navy, warships, fleet size")
_LEVEL = Column("siege_level", "Siege Level", cells.rating(6), "siege, level, castle level, walls")
_SMALLFOLK = Column("smallfolk", "Smallfolk", cells.amount, "population, peasants, civilians")
_STATES = {
    "free": "alive, living, active, alive and free",
    "captive": "captured, prisoner, imprisoned, hostage",
    "dead": "deceased, died, killed, slain, executed, kia",
}
_TITLES = {
    "king": "king of the seven kingdoms, king of westeros, king of the realm",
    "hand": "hand of the king, hand of the queen, king's hand, lord hand",
}
TYPE_PERHAPS = "kind, force type, unit type"
_TYPES = {
    "army": "host, land, infantry, cavalry, archers, levy, levies",
    "fleet": "navy, naval, sea, ship, ships, warships, longships, galleys, flotilla, armada",
}
_TITLE = cells.one_of(_TITLES, "was passed over: the only titles kept are the King and the Hand.")
_TYPE = cells.one_of(_TYPES, "was passed over: a Type is Army or Fleet.")

# An import reads these, and a download does not write them.
ONLY_READ = {"armies": [Column("type", "Type", _TYPE, perhaps=TYPE_PERHAPS)]}

_FIXED = {
    "houses": (
        Column("house", "House", cells.name, f"{_HOUSE.also}, name", True),
        _REGION,
        Column("strength", "Strength", cells.rating(5), "str, land strength, land"),
        Column("sea", "Sea", cells.rating(5), "naval, sea strength, naval strength"),
        Column("homeland", "Homeland", cells.rating(5), "home, home land"),
        Column("men", "Men", cells.amount, f"{_MEN.also}, army"),
        _SHIPS,
        Column(
            "castle",
            "Castle",
            cells.name,
            "seat, keep, stronghold, holdfast, capital",
            perhaps="castle name",
        ),
        _LEVEL,
        Column("dragons", "Dragons", cells.dragons, "dragon"),
        _PLACE,
        Column("garrison", "Garrison", cells.amount, "garrison size"),
        _SMALLFOLK,
        Column("levy_cap", "Levy Cap", cells.amount, "max levy, levy limit, max men"),
    ),
    "armies": (
        Column("army", "Army", partial(cells.name, longest=100), "name, force, host, army name"),
        _OWNER,
        _PLACE,
        _REGION,
        replace(_MEN, perhaps="size, number, count, amount"),
        _SHIPS,
    ),
    "castles": (
        Column("castle", "Castle", cells.name, "name, castle name, keep, stronghold", True),
        _OWNER,
        _PLACE,
        _REGION,
        _LEVEL,
        Column("garrison", "Garrison", cells.amount, f"men, garrison size, {_MEN.also}"),
        _SMALLFOLK,
    ),
    "characters": (
        Column("character", "Character", cells.name, "name, character name", True),
        replace(_HOUSE, required=False, perhaps=SWORN_TO),
        Column("player", "Player", partial(cells.name, longest=150), "played by, member, username"),
        Column("title", "Title", _TITLE),
        Column("state", "State", cells.one_of(_STATES), "status"),
        _PLACE,
    ),
}

_TERRAINS = {
    "inland": "land, in land, interior, landlocked, inland: armies only",
    "coast": "coastal, port, harbour, harbor, shore, island, coast or port, "
    "coast or port: armies and fleets",
    "sea": "open sea, ocean, water, at sea, open sea: fleets only",
}
_TERRAIN = cells.one_of(_TERRAINS, hint=" Hills, forest and the like go under Ground.")
MAP_COLUMNS = {
    "places": [
        Column(
            "place",
            "Place",
            cells.name,
            "places, place name",
            required=True,
            perhaps="name, location, town, city, settlement, castle",
        ),
        replace(_REGION, perhaps="area, state, territory"),
        Column("terrain", "Terrain", _TERRAIN, "terrain type"),
        Column("ground", "Ground", partial(cells.name, longest=40), "ground type", perhaps="biome"),
        *(
            Column(
                axis,
                axis.upper(),
                decimals.coordinate,
                f"{axis} px, {axis} pixels, pixel {axis}, map {axis}, {axis} pos, pos {axis}, "
                f"{axis} position, position {axis}, {axis} coord, {axis} coordinate",
                perhaps=other,
            )
            for axis, other in (("x", "across"), ("y", "down"))
        ),
    ],
    "roads": [
        Column("from", "From", cells.name, "from place, start, origin, place a, place 1", True),
        Column("to", "To", cells.name, "to place, end, destination, place b, place 2", True),
        Column(
            "days",
            "Days",
            decimals.days,
            "day, days of travel, travel days, travel time days, time days, duration days",
            perhaps="travel time, time, duration",
        ),
        Column(
            "by_sea",
            "By Sea",
            cells.by_sea,
            "sea, sea lane, sea route, is sea, by ship",
            perhaps="type, kind, by, mode",
        ),
    ],
}


def _extra(key: str, label: str, read: Callable[[str], object], perhaps: str) -> Column:
    return Column(key, label, cells.or_passed_over(read, label), perhaps=perhaps, is_extra=True)


LIEGE = _extra(
    "liege", "Liege", cells.name, "liege lord, liege house, overlord, vassal of, sworn to"
)
TAX = Column("tax", "Tax", cells.tax, perhaps="tax rate, tax percent, taxes", is_extra=True)
_PLAYER = _extra("player", "Player", partial(cells.name, longest=150), "played by, player name")
_WEEKLY = _extra("weekly_income", "Weekly Income", cells.count, "income per week, gold per week")


def own_column(name: str) -> Column:
    return Column(own_key(name), name, cells.note, is_extra=True)


def extra_columns(kind: str) -> list[Column]:
    """They come after the others, so a good or a skill of the same name keeps its heading."""
    own = [own_column(it.name) for it in OwnColumn.objects.filter(of=kind)]
    return [LIEGE, TAX, _PLAYER, _WEEKLY, *own] if kind == "houses" else own


def columns_by_kind() -> dict[str, list[Column]]:
    """Every good of the realm has a column, and another for its yield. So has every skill."""
    goods = list(Good.objects.all())
    stores = [
        Column(
            good_key(it.slug),
            it.name,
            cells.amount,
            GOODS_ALSO.get(it.slug, ""),
        )
        for it in goods
    ]
    yields = [
        Column(
            yield_key(it.slug),
            f"{it.name} Yield",
            cells.count,
            f"{it.name} per day, {it.name} a day, daily {it.name}, {it.name} income",
            perhaps=f"{it.name} yields, {it.name} daily yield, {it.name} production",
        )
        for it in goods
    ]
    skills = [
        Column(
            skill_key(it.slug), it.name, cells.skill(it.cap), skill_headings(cells.tidy(it.name))
        )
        for it in Skill.objects.all()
    ]
    more = {
        "houses": stores + yields,
        "armies": stores,
        "castles": stores + yields,
        "characters": skills,
    }
    return {kind: [*_FIXED[kind], *more[kind]] for kind in KINDS}
