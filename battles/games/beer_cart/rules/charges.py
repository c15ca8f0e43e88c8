"""Charges: who can reach what, and lining up."""

from battles.games.beer_cart.rules.board import ELBOW_ROOM, Board, Cart, Face, Melee, Piece
from battles.games.beer_cart.rules.geometry import Box, gap, inches, shifted
from battles.games.beer_cart.rules.play import Mark, Play
from battles.games.beer_cart.rules.troops import BASE, CHARGE
from battles.games.beer_cart.rules.units import Unit

_FACES: dict[int, Face] = {0: "front", 90: "flank", 180: "rear", 270: "flank"}


def is_in_front(unit: Unit, target: Piece) -> bool:
    """A lone thane and a machine look every way."""
    points = [target.box.nearest_to(unit.front), *target.box.corners()]
    return not unit.is_regiment or any(map(unit.box.faces, points))


def why_no_charge(board: Board, unit: Unit, target: Piece) -> str:
    if unit.profile.is_machine:
        return "a machine cannot charge."
    if target.side == unit.side or (isinstance(target, Unit) and not target.standing):
        return f"{target} is no enemy to charge."
    if (away := gap(unit.box, target.box)) > CHARGE:
        return f"a charge reaches {inches(CHARGE)}, and it is {inches(away)} to {target}."
    if not is_in_front(unit, target):
        return f"a charge needs its target in the front 90°, and {target} is outside it."
    if blocking := in_the_way_of(board, unit, target):
        return f"a charge needs a clear line, and {blocking[0]} is in the way."
    if not line_up(board, unit, target):
        return f"units never overlap, and there is no room to line up against {target}."
    return ""


def chargeable(board: Board, unit: Unit) -> list[Piece]:
    return [it for it in board.pieces_of(1 - unit.side) if not why_no_charge(board, unit, it)]


def in_the_way_of(board: Board, unit: Unit, target: Piece) -> list[Piece]:
    stop = line_up(board, unit, target) if board.blocks_need_room else None
    return board.in_the_way(unit, target.box.nearest_to(unit.box.centre), but=target, stop=stop)


def face_met(unit: Unit, target: Piece) -> Face:
    return _FACES[_bearing(unit, target)]


def spot_against(unit: Unit, target: Piece, aside: int = 0) -> Box:
    box, bearing = target.box, _bearing(unit, target)
    outward = (box.facing + bearing) % 360
    out = (box.half_width if bearing % 180 else box.half_depth) + unit.box.half_depth
    centre = shifted(box.centre, outward, aside, out + 2 * ELBOW_ROOM)
    return unit.box_at(centre, (outward + 180) % 360)


def line_up(board: Board, unit: Unit, target: Piece) -> Box | None:
    """Squarely on the face that it comes at, or as near to the middle of it as there is room."""
    box = target.box
    half_face = box.half_depth if _bearing(unit, target) % 180 else box.half_width
    for step in range(0, half_face + unit.box.half_width - BASE + 1, BASE // 2):
        for aside in dict.fromkeys((step, -step)):
            if board.has_room(spot := spot_against(unit, target, aside), unit):
                return spot
    return None


def charge(play: Play, unit: Unit, target: Piece) -> None:
    """For a charge that can be made."""
    board, face = play.board, face_met(unit, target)
    spot = line_up(board, unit, target)
    assert spot
    play.marks.append(Mark("move", unit.box.centre, spot.centre))
    unit.stand_at(spot)
    unit.has_acted = unit.has_charged = True
    if isinstance(target, Cart):
        play.tell(f"{unit.does('reach')} the {target}, tankards out!")
    elif target.is_fleeing:
        board.remove(target, "run down")
        play.tell(f"{unit.does('run')} down the fleeing {target}. No back is left undaubed.")
    else:
        board.melees += (Melee(unit.id, target.id, face if target.is_regiment else "front"),)
        where = f" in the {face}" if target.is_regiment else ""
        play.tell(f"{unit.does('charge')} {target}{where}.")


def _bearing(unit: Unit, target: Piece) -> int:
    """Of the target's face that the unit is before, clockwise from its front."""
    box = target.box
    right, ahead = box.local(unit.box.centre)
    if abs(ahead) - box.half_depth >= abs(right) - box.half_width:
        return 0 if ahead >= 0 else 180
    return 90 if right > 0 else 270
