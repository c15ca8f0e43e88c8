"""What each unit could be ordered to do now, as plain data in inches, for the page and the API."""

from typing import TypedDict

from battles.games.beer_cart.rules import aiming, charges, movement
from battles.games.beer_cart.rules.board import Board, Piece
from battles.games.beer_cart.rules.geometry import INCH, Box, gap
from battles.games.beer_cart.rules.orders import Ask
from battles.games.beer_cart.rules.units import Unit


class Place(TypedDict):
    x: float
    y: float
    facing: int


class Target(TypedDict):
    id: str
    name: str
    distance: float
    lines_up_at: Place | None  # for a charge
    chance: float | None  # that a shot hits, at the best range
    range: int | None  # the best for a cannon to name
    chance_by_range: dict[str, float]


class Options(TypedDict):
    unit: str
    name: str
    reach: float | None  # of a move. A regiment has half of it after a turn of over 45 degrees.
    targets: list[Target]
    wounds_left: int


def options_for(board: Board, ask: Ask) -> list[Options]:
    pieces = [piece for name in ask.units if (piece := board.piece(name))]
    return [_options(board, ask, piece) for piece in pieces]


def place_of(box: Box) -> Place:
    return {"x": box.centre.x / INCH, "y": box.centre.y / INCH, "facing": box.facing}


def _options(board: Board, ask: Ask, piece: Piece) -> Options:
    options = Options(unit=piece.id, name=str(piece), reach=None, targets=[], wounds_left=0)
    if not isinstance(piece, Unit):
        return options
    options["wounds_left"] = piece.wounds_left
    if ask.kind == "move":
        options["reach"] = movement.reach_of(board, piece) / INCH
        options["targets"] = [_charge(board, piece, it) for it in charges.chargeable(board, piece)]
    elif ask.kind == "shoot":
        shots = [_shot(board, piece, it) for it in aiming.targets_of(board, piece)]
        options["targets"] = sorted(shots, key=lambda it: it["distance"])
    return options


def _target(unit: Unit, target: Piece) -> Target:
    away = gap(unit.box, target.box) / INCH
    return Target(
        id=target.id,
        name=str(target),
        distance=away,
        lines_up_at=None,
        chance=None,
        range=None,
        chance_by_range={},
    )


def _charge(board: Board, unit: Unit, target: Piece) -> Target:
    spot = charges.line_up(board, unit, target)
    return {**_target(unit, target), "lines_up_at": place_of(spot) if spot else None}


def _shot(board: Board, unit: Unit, target: Unit) -> Target:
    if not aiming.names_a_range(unit):
        return {**_target(unit, target), "chance": (7 - aiming.to_hit(unit, target)) / 6}
    outcomes = aiming.outcomes_by_range(board, unit, target)
    chances = {str(named): aiming.sixths_on(target, it) / 6 for named, it in outcomes.items()}
    best = aiming.best_range(unit, target, outcomes)
    return {
        **_target(unit, target),
        "chance": chances[str(best)],
        "range": best,
        "chance_by_range": chances,
    }
