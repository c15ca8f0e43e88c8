"""Charges and moves: stop whoever is nearest to our cart, and send the rest for theirs."""

from battles.games.beer_cart.computer.threats import DANGER, from_the_prize
from battles.games.beer_cart.rules import movement
from battles.games.beer_cart.rules.board import Board, Cart, Piece
from battles.games.beer_cart.rules.charges import chargeable, face_met, in_the_way_of
from battles.games.beer_cart.rules.geometry import (
    FACINGS,
    Point,
    along,
    distance,
    gap,
    shifted,
    turn_between,
)
from battles.games.beer_cart.rules.orders import Ask, Order
from battles.games.beer_cart.rules.play import Play
from battles.games.beer_cart.rules.troops import CHARGE, FREE_TURN, MOVE
from battles.games.beer_cart.rules.units import Unit


def move(trial: Play, ask: Ask) -> list[Order]:
    """Each order is carried out on `trial`, so that the next one knows where there is room."""
    board, orders = trial.board, []
    units = [board.units[it] for it in ask.units if not board.units[it].profile.is_machine]
    units.sort(key=lambda it: from_the_prize(board, it))
    for plan in (_charge, _march):
        for unit in units:
            if not unit.has_acted and (order := plan(board, unit)):
                movement.carry_out(trial, [order])
                orders.append(order)
    return orders


def _charge(board: Board, unit: Unit) -> Order | None:
    merits = [(_merit(board, unit, it), it.id) for it in chargeable(board, unit)]
    merit, target = max(merits, key=lambda it: it[0], default=(0, ""))
    return Order(unit=unit.id, target=target) if merit > 0 else None


def _merit(board: Board, unit: Unit, target: Piece) -> int:
    if isinstance(target, Cart):
        return 10_000
    theirs, ours = from_the_prize(board, target), from_the_prize(board, unit)
    if theirs <= min(DANGER, ours) and not board.foes_of(target):
        return 1_000 + DANGER - theirs
    if unit.profile.kind == "crossbows":
        return 0
    blocks = target in in_the_way_of(board, unit, board.carts[1 - unit.side])
    is_easy = target.profile.is_machine or target.is_fleeing or face_met(unit, target) != "front"
    leads_on = gap(target.box, board.carts[1 - unit.side].box) + MOVE < ours
    return 2 * blocks + is_easy * leads_on


def _march(board: Board, unit: Unit) -> Order | None:
    goal = _post_of(board, unit)
    if goal is None:
        return None
    start, reach = unit.box.centre, movement.reach_of(board, unit)
    steps = []
    for facing in FACINGS:
        is_sharp = unit.is_regiment and turn_between(unit.facing, facing) > FREE_TURN
        for length in (reach // 2, reach // 4) if is_sharp else (reach, reach * 2 // 3, reach // 3):
            steps.append(unit.box_at(shifted(start, facing, 0, length), facing))
    for box in sorted(steps, key=lambda it: distance(it.centre, goal)):
        if distance(box.centre, goal) > distance(start, goal):
            break
        if not movement.why_no_move(board, unit, box):
            return Order.to(unit.id, box.centre, box.facing)
    return None


def _post_of(board: Board, unit: Unit) -> Point | None:
    """The crossbows stay and shoot, until a raider is close enough to need a body in the way."""
    if unit.profile.kind != "crossbows":
        return board.carts[1 - unit.side].box.centre
    loose = [it for it in board.army(1 - unit.side) if not board.foes_of(it)]
    raider = min(loose, key=lambda it: from_the_prize(board, it), default=None)
    if raider is None or from_the_prize(board, raider) > DANGER:
        return None
    return along(board.carts[unit.side].box.centre, raider.box.centre, CHARGE // 2)
