"""A side's charges and moves. No die is rolled here, so a refusal gives nothing away."""

from collections.abc import Sequence

from battles.games.beer_cart.rules.board import Board, overhang
from battles.games.beer_cart.rules.charges import charge, why_no_charge
from battles.games.beer_cart.rules.geometry import (
    Box,
    Point,
    along,
    distance,
    gap,
    heading,
    inches,
    turn_between,
)
from battles.games.beer_cart.rules.orders import Fault, Order, illegal
from battles.games.beer_cart.rules.play import Mark, Play
from battles.games.beer_cart.rules.troops import FREE_TURN, MARCH, MOVE, NO_MARCH_WITHIN
from battles.games.beer_cart.rules.units import Unit

_STRIDE = 20
_ROUNDING = 2  # an order given in hundredths can land this far past an exact reach


def reach_of(board: Board, unit: Unit) -> int:
    foes = [it for it in board.army(1 - unit.side) if not it.is_fleeing]
    is_watched = any(gap(unit.box, it.box) <= NO_MARCH_WITHIN for it in foes)
    return MOVE if is_watched or board.is_opening or unit.profile.is_machine else MARCH


def destination(unit: Unit, order: Order) -> Box:
    """Unless told otherwise, it ends up facing the way that it went."""
    start = unit.box.centre
    end = order.place(start)
    facing = heading(start, end) if end != start else unit.facing
    return unit.box_at(end, facing if order.facing is None else order.facing)


def why_no_move(board: Board, unit: Unit, box: Box) -> str:
    start, reach = unit.box.centre, reach_of(board, unit)
    length = distance(start, box.centre)
    ways = [box.facing, *[heading(start, box.centre)] * (length > _ROUNDING)]
    turn = max(turn_between(unit.facing, it) for it in ways) if unit.is_regiment else 0
    if turn > FREE_TURN and length > reach // 2 + _ROUNDING:
        limit = f"a turn of over {FREE_TURN}° halves the move to {inches(reach // 2)}"
        return f"{limit}, and this is {inches(length)}."
    if length > reach + _ROUNDING:
        limit = "a machine moves" if unit.profile.is_machine else "a march is"
        if reach == MOVE and not unit.profile.is_machine:
            enemy_near = f"with an enemy within {inches(NO_MARCH_WITHIN)}"
            limit = f"{'in the opening turn' if board.is_opening else enemy_near}, a move is"
        return f"{limit} {inches(reach)} at most, and this is {inches(length)}."
    if over := overhang(box):
        return f"it would be {inches(over)} over the table's edge."
    if other := board.overlapped(box, unit):
        return f"units never overlap, and after {inches(length)} it would stand on {other}."
    if blocking := board.in_the_way(unit, box.centre, stop=box):
        return f"a move is a straight line, and it would run into {blocking[0]} on the way."
    return ""


def carry_out(play: Play, orders: Sequence[Order]) -> None:
    """Charges first, then moves. One that is blocked waits for the others to clear its way."""
    waiting = sorted(orders, key=lambda it: it.target is None)
    while waiting:
        tried = [(order, _try(play, order)) for order in waiting]
        faults = [(order, fault) for order, fault in tried if fault]
        if len(faults) == len(waiting):
            raise illegal(*(Fault.of(play.board.units[it.unit], fault) for it, fault in faults))
        waiting = [order for order, _ in faults]


def walk_towards(play: Play, unit: Unit, goal: Point, reach: int, *, turns: bool = True) -> int:
    """A move that nobody ordered: as far along the line as there is room. Returns how far."""
    board, start = play.board, unit.box.centre
    for length in range(min(reach, distance(start, goal)), 0, -_STRIDE):
        end = along(start, goal, length)
        for facing in (heading(start, goal), unit.facing) if turns else (unit.facing,):
            box = unit.box_at(end, facing)
            if board.has_room(box, unit) and not board.in_the_way(unit, end, stop=box):
                move(play, unit, box)
                return length
    return 0


def move(play: Play, unit: Unit, box: Box) -> None:
    play.marks.append(Mark("move", unit.box.centre, box.centre))
    unit.stand_at(box)


def _try(play: Play, order: Order) -> str:
    board, unit = play.board, play.board.units[order.unit]
    if order.target is not None:
        target = board.piece(order.target)
        if target is None or order.given().keys() != {"unit", "target"}:
            return "a charge names a unit or the cart as its target, and nothing else."
        if not (fault := why_no_charge(board, unit, target)):
            charge(play, unit, target)
        return fault
    box = destination(unit, order)
    if box == unit.box:
        return ""
    if not (fault := why_no_move(board, unit, box)):
        length = distance(unit.box.centre, box.centre)
        deed = "march" if length > MOVE + _ROUNDING else "move"
        moved = f"{unit.does(deed)} {inches(round(length, -1))}."
        move(play, unit, box)
        play.tell(moved if length > _ROUNDING else f"{unit.does('turn')} on the spot.")
        unit.has_acted = True
    return fault
