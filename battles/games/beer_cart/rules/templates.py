"""Who is under a cannon's burst or a flame cannon's teardrop. A dwarf is if his centre is."""

from typing import NamedTuple

from battles.games.beer_cart.rules.board import Board
from battles.games.beer_cart.rules.geometry import INCH, Point, along, distance, share
from battles.games.beer_cart.rules.troops import BASE
from battles.games.beer_cart.rules.units import Unit

ARTILLERY_DIE = {1: 2, 2: 4, 3: 6, 4: 8, 5: 10}  # inches, by the face of a d6. A 6 misfires.
BURST_RADIUS = 150
FLAME_LENGTH, FLAME_RADIUS = 800, 125
# The teardrop is a circle, and the two tangents to it from the tip.
FLAME_CENTRE = FLAME_LENGTH - FLAME_RADIUS
_TANGENT, _TANGENT_ENDS = 663, 652


class Under(NamedTuple):
    unit: Unit
    slot: int
    is_knocked_out: bool  # or else only splattered


def landing(gun: Unit, target: Unit, inches_out: int) -> Point:
    """Measured from the gun's edge, along the line from its centre to the target's."""
    return along(gun.box.centre, target.box.centre, gun.box.half_depth + inches_out * INCH)


def under_template(board: Board, gun: Unit, end: Point) -> list[Under]:
    if gun.profile.kind == "flame-cannon":
        return _under_flame(board, gun.box.centre, end)
    return _under_burst(board, end)


def _under_burst(board: Board, centre: Point) -> list[Under]:
    near = [it for it in _standing_near(board, centre, BURST_RADIUS) if _within(it[2], centre)]
    near.sort(key=lambda it: distance(it[2], centre))
    return [
        Under(unit, slot, order == 0 and _is_on_base(unit, place, centre))
        for order, (unit, slot, place) in enumerate(near)
    ]


def _within(place: Point, centre: Point) -> bool:
    return distance(place, centre) <= BURST_RADIUS


def _is_on_base(unit: Unit, place: Point, point: Point) -> bool:
    base = unit.box._replace(centre=place, half_width=BASE // 2, half_depth=BASE // 2)
    return base.distance_to(point) == 0


def _under_flame(board: Board, gun: Point, tip: Point) -> list[Under]:
    dx, dy, length = tip.x - gun.x, tip.y - gun.y, distance(gun, tip)
    middle, found = along(gun, tip, length + FLAME_LENGTH // 2), []
    for unit, slot, (x, y) in _standing_near(board, middle, FLAME_LENGTH // 2):
        ahead = share((x - tip.x) * dx + (y - tip.y) * dy, length)
        aside = abs(share((x - tip.x) * dy - (y - tip.y) * dx, length))
        in_cone = 0 <= ahead <= _TANGENT_ENDS and aside * _TANGENT <= ahead * FLAME_RADIUS
        if in_cone or (ahead - FLAME_CENTRE) ** 2 + aside**2 <= FLAME_RADIUS**2:
            found.append(Under(unit, slot, True))
    return found


def _standing_near(board: Board, point: Point, radius: int) -> list[tuple[Unit, int, Point]]:
    return [
        (unit, slot, place)
        for unit in board.on_table()
        if unit.box.distance_to(point) <= radius
        for slot, place in enumerate(unit.places())
        if unit.slots[slot] == "standing"
    ]
