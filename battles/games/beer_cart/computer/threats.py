"""How much each enemy matters."""

from battles.games.beer_cart.rules.board import Board
from battles.games.beer_cart.rules.geometry import INCH, gap
from battles.games.beer_cart.rules.units import Unit

DANGER = 12 * INCH
_FAR = 100 * INCH


def from_the_prize(board: Board, unit: Unit) -> int:
    """How far it is from the cart that it could capture."""
    if unit.profile.is_machine or unit.is_fleeing:
        return _FAR
    return gap(unit.box, board.carts[1 - unit.side].box)


def urgency(board: Board, unit: Unit) -> float:
    """1 for a unit that threatens nothing, and up to 5 for one at the cart."""
    return 1 + 4 * max(0, DANGER - from_the_prize(board, unit)) / DANGER


def worth_of_a_dwarf(unit: Unit) -> float:
    profile = unit.profile
    return profile.points / profile.models if profile.is_machine else profile.points
