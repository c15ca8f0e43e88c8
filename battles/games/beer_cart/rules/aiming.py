"""What a unit can shoot at, and how likely it is to hit."""

from collections.abc import Sequence

from battles.games.beer_cart.rules.board import Board
from battles.games.beer_cart.rules.charges import is_in_front
from battles.games.beer_cart.rules.geometry import INCH, distance, gap, inches
from battles.games.beer_cart.rules.orders import Fault, Order, illegal
from battles.games.beer_cart.rules.templates import (
    ARTILLERY_DIE,
    FLAME_LENGTH,
    Under,
    landing,
    under_template,
)
from battles.games.beer_cart.rules.units import Unit

_LONGEST_ROLL = max(ARTILLERY_DIE.values())


def names_a_range(unit: Unit) -> bool:
    return unit.profile.kind in ("cannon", "flame-cannon")


def shooters(board: Board) -> list[Unit]:
    if board.is_opening:
        return []
    ready = [it for it in board.army(board.side) if it.profile.reach and board.is_free(it)]
    return [it for it in ready if it.ready_on_turn <= board.turn and targets_of(board, it)]


def targets_of(board: Board, unit: Unit) -> list[Unit]:
    return [it for it in board.army(1 - unit.side) if not why_no_shot(board, unit, it)]


def longest_shot(unit: Unit) -> int:
    reach = unit.profile.reach + _LONGEST_ROLL * INCH * names_a_range(unit)
    return reach + FLAME_LENGTH * (unit.profile.kind == "flame-cannon")


def why_no_shot(board: Board, unit: Unit, target: Unit) -> str:
    if target.side == unit.side or not target.standing:
        return f"{target} is no enemy to shoot at."
    if board.foes_of(target):
        return f"nobody shoots into close combat, where {target} is."
    reach = longest_shot(unit)
    if (away := gap(unit.box, target.box)) > reach:
        return f"its shot reaches {inches(reach)} at most, and it is {inches(away)} to {target}."
    if not is_in_front(unit, target):
        return f"crossbows shoot into their front 90°, and {target} is outside it."
    if not names_a_range(unit) and not _has_clear_line(board, unit, target):
        return f"it needs a clear line, and has none over the {inches(away)} to {target}."
    return ""


def require_legal_shots(board: Board, orders: Sequence[Order]) -> None:
    """All of them, before any die is rolled."""
    faults = []
    for order in orders:
        unit, target = board.units[order.unit], board.units.get(order.target or "")
        fault = why_no_shot(board, unit, target) if target else "a shot needs a unit as its target."
        if not fault and order.range is not None:
            most = unit.profile.reach // INCH
            if not names_a_range(unit):
                fault = "only the two cannons name a range."
            elif order.range > most:
                fault = f'it can name up to {most}", and this is {order.range}".'
        faults += [Fault.of(unit, fault)] * bool(fault)
    if faults:
        raise illegal(*faults)


def to_hit(unit: Unit, target: Unit) -> int:
    return 7 - unit.profile.aim + (gap(unit.box, target.box) > unit.profile.reach // 2)


def crossbows_in_front(unit: Unit) -> int:
    return min(unit.standing, unit.profile.files)


def outcomes_by_range(board: Board, gun: Unit, target: Unit) -> dict[int, list[list[Under]]]:
    """For each range worth naming: who is under the template at each number of the die."""
    away = (distance(gun.box.centre, target.box.centre) - gun.box.half_depth) // INCH
    spread = 3 + (FLAME_LENGTH // INCH) * (gun.profile.kind == "flame-cannon")
    most = gun.profile.reach // INCH
    ranges = range(min(most, max(0, away - _LONGEST_ROLL - spread)), min(most, away + 1) + 1)
    under = {
        out: under_template(board, gun, landing(gun, target, out))
        for out in range(ranges[0] + 2, ranges[-1] + _LONGEST_ROLL + 1)
    }
    return {named: [under[named + it] for it in ARTILLERY_DIE.values()] for named in ranges}


def worth_of(gun: Unit, outcomes: list[list[Under]]) -> int:
    """Enemies caught less friends caught, with a knock-out counting double."""
    caught = [it for outcome in outcomes for it in outcome]
    return sum((1 + it.is_knocked_out) * (-1 if it.unit.side == gun.side else 1) for it in caught)


def best_range(gun: Unit, target: Unit, by_range: dict[int, list[list[Under]]]) -> int:
    """The likeliest to catch the target, and among those the one that does most good."""
    return max(
        by_range, key=lambda it: (sixths_on(target, by_range[it]), worth_of(gun, by_range[it]))
    )


def sixths_on(target: Unit, outcomes: list[list[Under]]) -> int:
    return sum(any(it.unit is target for it in outcome) for outcome in outcomes)


def _has_clear_line(board: Board, unit: Unit, target: Unit) -> bool:
    eye = unit.front if unit.is_regiment else unit.box.centre
    others = [it.box for it in board.on_table() if it not in (unit, target)]
    points = [target.box.centre, *target.box.corners()]
    return any(not any(box.is_crossed(eye, point) for box in others) for point in points)
