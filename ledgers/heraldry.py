"""Coats of arms, and choosing ones that no other House bears. Plain Python."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import product
from math import dist, inf
from typing import NamedTuple

OUTLINE = "M2 2H22V14C22 21 17 25 12 27C7 25 2 21 2 14Z"  # in a box of 24 by 29

# What is drawn over the field, so that colour is never the only difference between two Houses.
DIVISIONS = {
    "chevron": "M12 8L21.6 17L19 22L12 15L5 22L2.4 17Z",
    "fess": "M2 9H22V15.5H2Z",
    "pale": "M9 2H15V25.5L12 27L9 25.5Z",
    "bend": "M2 2H6L21.3 18L18.5 22.5L2 6Z",
    "cross": "M10 2H14V9H22V13H14V26L12 27L10 26V13H2V9H10Z",
    "lozenge": "M12 5L18.5 13.5L12 22L5.5 13.5Z",
    "pile": "M4 2H20L12 21Z",
    "quarterly": "M2 2H12V13H22V14C22 21 17 25 12 27V13H2Z",
    "roundel": "M6 13a6 6 0 1 0 12 0a6 6 0 1 0-12 0Z",
    "chief": "M2 2H22V10L17 7L12 11L7 7L2 10Z",
    "per-pale": "M12 2H22V14C22 21 17 25 12 27Z",
    "saltire": "M2 2H4.7L12 10.8L19.3 2H22V5.2L14.7 14L20.2 20.7L17.4 23.9L12 17.3L6.6 23.9"
    "L3.8 20.7L9.3 14L2 5.2Z",
    "star": "M12 5.5L13.9 10.9L19.6 11L15 14.5L16.7 20L12 16.7L7.3 20L9 14.5L4.4 11L10.1 10.9Z",
    "per-fess": "M2 13H22V14C22 21 17 25 12 27C7 25 2 21 2 14Z",
    "border": OUTLINE + "M5.5 5.5V14C5.5 18.5 8.5 21.5 12 23.2C15.5 21.5 18.5 18.5 18.5 14V5.5Z",
    "bars": "M2 6H22V10H2ZM2 14H22L21.5 18H2.5Z",
    "per-bend": "M2 2L18.9 22.4C17 24.5 14.5 26 12 27C7 25 2 21 2 14Z",
    "crescent": "M8 8a6.7 6.7 0 1 0 8 0a5 5 0 1 1-8 0Z",
    "pall": "M2 2H5L12 9.5L19 2H22V5L14.3 13.3V26L12 27L9.7 26V13.3L2 5Z",
    "per-saltire": "M2 2L18.9 22.4C20.8 20.2 22 17.5 22 14V2L5.1 22.4C3.2 20.2 2 17.5 2 14Z",
    "paly": "M6 2H10V26L6 23.3ZM14 2H18V23.3L14 26Z",
    "canton": "M2 2H12V12H2Z",
    "three-roundels": "".join(
        f"M{at}a3 3 0 1 0 6 0a3 3 0 1 0-6 0Z" for at in ("4.6 8.5", "13.4 8.5", "9 18")
    ),
    "per-chevron": "M12 10L18.9 22.4C17 24.5 14.5 26 12 27C9.5 26 7 24.5 5.1 22.4Z",
}

GULES, AZURE, VERT, PURPURE, SABLE = "#b3201f", "#1f4fa3", "#1f7a3a", "#6d2c91", "#1f1d1c"
OR, ARGENT = "#ecc440", "#f2efe6"
CHARGES = (OR, ARGENT, SABLE, GULES, AZURE, VERT, PURPURE)
# The tinctures, then the stains and shades that a large realm needs besides.
FIELDS = (
    *(GULES, AZURE, VERT, OR, PURPURE, SABLE, ARGENT),
    *("#e07b1e", "#6fb3e0", "#7d1646", "#147d80", "#e58fa8", "#6b4423", "#8fbf4d", "#5f6b78"),
    *("#c2327d", "#16275c", "#17442b", "#a98fd6", "#7a7a1c", "#5fc4a8", "#c9a77c", "#e8604a"),
    *("#5a5fd0", "#5e1512", "#a9aeb3", "#2b86c4", "#a3541b", "#9c4fb5", "#3fa34d", "#3d1a52"),
    *("#b58f1d", "#94606e", "#174e63"),
)
LEAST_CONTRAST = 3  # what WCAG asks of graphics. It keeps colour off colour, and metal off metal


class Arms(NamedTuple):
    """Named as a House's fields are."""

    field_colour: str
    charge_colour: str
    division: str


class Armoury:
    """Grants arms one after another. None is repeated until over 2,000 are borne."""

    def __init__(self, borne: Iterable[Arms] = ()) -> None:
        self._borne: Counter[Arms] = Counter()
        self._fields: Counter[str] = Counter()
        self._charges: Counter[str] = Counter()
        self._divisions: Counter[str] = Counter()
        self._room = dict.fromkeys(FIELDS, inf)  # how far each is from the nearest that is borne
        for arms in borne:
            self.note(arms)

    def grant(self, field_colour: str = "", charge_colour: str = "", division: str = "") -> Arms:
        """Keeps the parts that are given, and chooses the rest. A colour is like #7a2e22."""
        field = field_colour or self._freshest_field(charge_colour)
        charges = [charge_colour] if charge_colour else _charges_on(field)
        choices = product([field], charges, [division] if division else DIVISIONS)
        arms = min(map(Arms._make, choices), key=self._wear)
        self.note(arms)
        return arms

    def note(self, arms: Arms) -> None:
        field = arms.field_colour.lower()
        if field not in self._fields:
            for other, room in self._room.items():
                self._room[other] = min(room, apart(field, other))
        self._borne[arms] += 1
        self._fields[field] += 1
        self._charges[arms.charge_colour] += 1
        self._divisions[arms.division] += 1

    def _freshest_field(self, charge: str) -> str:
        fields = [it for it in FIELDS if not charge or contrast(it, charge) >= LEAST_CONTRAST]
        # Once all are borne, those that take more colours of charge have more arms to give.
        return min(
            fields, key=lambda it: (self._fields[it] / len(_charges_on(it)), -self._room[it])
        )

    def _wear(self, arms: Arms) -> tuple[int, int, int]:
        return self._borne[arms], self._divisions[arms.division], self._charges[arms.charge_colour]


@cache
def _charges_on(field: str) -> list[str]:
    """Never empty, as either sable or argent shows on any colour."""
    return [it for it in CHARGES if contrast(field, it) >= LEAST_CONTRAST]


def contrast(one: str, other: str) -> float:
    """WCAG's ratio, from 1 to 21."""
    darker, lighter = sorted(
        0.2126 * red + 0.7152 * green + 0.0722 * blue
        for red, green, blue in map(_light, (one, other))
    )
    return (lighter + 0.05) / (darker + 0.05)


def tint_of(field: str, charge: str) -> str:
    """For a House's lands on the map, where a field of near white would not show."""
    return charge if contrast(field, ARGENT) < 1.2 else field


def apart(one: str, other: str) -> float:
    """How unlike two colours look as a thin tint over land, where hue tells more than shade."""
    return dist(_as_seen(one), _as_seen(other))


@cache
def _as_seen(colour: str) -> tuple[float, float, float]:
    """Oklab, with its lightness cut to a third."""
    red, green, blue = _light(colour)
    long = (0.4122 * red + 0.5363 * green + 0.0514 * blue) ** (1 / 3)
    medium = (0.2119 * red + 0.6807 * green + 0.1074 * blue) ** (1 / 3)
    short = (0.0883 * red + 0.2817 * green + 0.6300 * blue) ** (1 / 3)
    return (
        (0.2105 * long + 0.7936 * medium - 0.0041 * short) / 3,
        1.9780 * long - 2.4286 * medium + 0.4506 * short,
        0.0259 * long + 0.7828 * medium - 0.8087 * short,
    )


def _light(colour: str) -> list[float]:
    """Red, green and blue, without sRGB's curve."""
    parts = (it / 255 for it in bytes.fromhex(colour[1:]))
    return [it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in parts]


def outline_points() -> list[tuple[float, float]]:
    """`OUTLINE` as a polygon, from 0 to 1 across and down the shield itself."""
    curve = [
        (
            22 * (1 - t) ** 3 + 66 * t * (1 - t) ** 2 + 51 * t**2 * (1 - t) + 12 * t**3,
            14 * (1 - t) ** 3 + 63 * t * (1 - t) ** 2 + 75 * t**2 * (1 - t) + 27 * t**3,
        )
        for t in (step / 24 for step in range(25))
    ]
    points = [(2, 2), (22, 2), *curve, *((24 - x, y) for x, y in reversed(curve))]
    return [((x - 2) / 20, (y - 2) / 25) for x, y in points]
