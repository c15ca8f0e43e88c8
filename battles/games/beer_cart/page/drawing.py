"""The board laid out for templates/beer_cart/parts/board.html, in hundredths of an inch."""

from dataclasses import dataclass
from math import atan2, degrees, sqrt

from battles.games.beer_cart.options import Place, place_of
from battles.games.beer_cart.rules.board import Board, Piece
from battles.games.beer_cart.rules.geometry import Box, Point
from battles.games.beer_cart.rules.play import Mark
from battles.games.beer_cart.rules.troops import SIDE_NAMES
from battles.games.beer_cart.rules.units import Dwarf, Unit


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


def range_outline(piece: Piece, reach: int, *, is_all_round: bool) -> str:
    """All that is within `reach` of its edges, or of its front 90°. About its centre, facing up."""
    wide, deep, arc = piece.box.half_width, piece.box.half_depth, f"A{reach} {reach} 0 0 1"
    top = f"{arc} {-wide} {-deep - reach}H{wide}{arc}"
    if is_all_round:
        bottom = f"{arc} {wide} {deep + reach}H{-wide}{arc} {-wide - reach} {deep}"
        return f"M{-wide - reach} {-deep}{top} {wide + reach} {-deep}V{deep}{bottom}z"
    out = round(reach / sqrt(2))
    return f"M{-wide} {-deep}l{-out} {-out}{top} {wide + out} {-deep - out}L{wide} {-deep}z"
