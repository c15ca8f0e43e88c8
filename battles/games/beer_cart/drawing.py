"""The board laid out for templates/beer_cart/parts/board.html, in hundredths of an inch."""

from dataclasses import dataclass
from math import atan2, degrees

from battles.games.beer_cart.options import Place, place_of
from battles.games.beer_cart.rules.board import Board
from battles.games.beer_cart.rules.geometry import Box, Point
from battles.games.beer_cart.rules.play import Mark
from battles.games.beer_cart.rules.troops import BASE, SIDE_NAMES
from battles.games.beer_cart.rules.units import Dwarf, Unit

_SHORT_NAMES = {"flame-cannon": "Flame", "bolt-thrower": "Bolts", "crossbows": "Crossbows"}


@dataclass(frozen=True)
class Figure:
    unit: Unit
    is_fighting: bool

    @property
    def colour(self) -> str:
        return SIDE_NAMES[self.unit.side].lower()

    @property
    def box(self) -> Box:
        return self.unit.box

    @property
    def place(self) -> Place:
        return place_of(self.box)

    @property
    def outline(self) -> str:
        """About its centre, facing up, with a point on its front."""
        wide, deep = self.box.half_width, self.box.half_depth
        return f"M{-wide} {-deep}H-30L0 {-deep - 32}L30 {-deep}H{wide}V{deep}H{-wide}z"

    @property
    def dwarfs(self) -> list[Dwarf]:
        """About its centre, facing up."""
        places = (self.box.local(it) for it in self.unit.places())
        pairs = zip(places, self.unit.slots, strict=True)
        return [Dwarf(Point(right, -ahead), condition) for (right, ahead), condition in pairs]

    @property
    def label(self) -> str:
        unit = self.unit
        name = _SHORT_NAMES.get(unit.profile.kind) or unit.name.partition(" ")[2]
        return f"{name[0].upper()}{name[1:]}{', fleeing' * unit.is_fleeing}"

    @property
    def label_at(self) -> Point:
        """On the side of its own edge, away from the fighting."""
        centre, down = self.box.centre, self.box.extent()[1]
        return Point(centre.x, centre.y - down - 25 if self.unit.side else centre.y + down + BASE)

    @property
    def counts(self) -> dict[str, int]:
        conditions = [it.condition for it in self.unit.dwarfs()]
        return {it: conditions.count(it) for it in ("standing", "painted", "knocked_out")}

    @property
    def status(self) -> str:
        unit = self.unit
        states = ["fleeing"] * unit.is_fleeing + ["fighting"] * self.is_fighting
        states += ["wounded"] * bool(unit.hurt and unit.standing)
        return unit.fate or ", ".join(states)


def figures_of(board: Board) -> list[Figure]:
    return [Figure(it, bool(it.standing and board.foes_of(it))) for it in board.units.values()]


def bearing(mark: Mark) -> str:
    """For SVG's `rotate`, of a shape that points along x."""
    return f"{degrees(atan2(mark.end.y - mark.start.y, mark.end.x - mark.start.x)):.1f}"
