"""Who has won."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from battles.games.beer_cart.rules.board import Board
from battles.games.beer_cart.rules.geometry import gap
from battles.games.beer_cart.rules.troops import ROUNDS, SIDE_NAMES, SIDES, TOUCH
from battles.games.beer_cart.rules.units import Unit

How = Literal["capture", "rout", "points", "conceded", "claimed"]


class Ending(NamedTuple):
    how: How
    winner: int | None

    def __str__(self) -> str:
        return self.told(SIDE_NAMES)

    def told(self, names: Sequence[str]) -> str:
        if self.winner is None:
            return "It is a draw, and the king pays for both parties."
        winner, loser = names[self.winner], names[1 - self.winner]
        return {
            "capture": f"{winner} captures the beer cart, and wins!",
            "rout": f"{loser} has no army left to speak of. {winner} wins!",
            "points": f"Time is called, and {winner} wins on points.",
            "conceded": f"{loser} concedes. {winner} wins.",
            "claimed": f"{loser} never came back from the bar. {winner} claims the win.",
        }[self.how]


def ending_after_turn(board: Board) -> Ending | None:
    if any(holds_the_cart(board, it) for it in board.army(board.side)):
        return Ending("capture", board.side)
    afoot = [side for side in SIDES if any(not it.profile.is_machine for it in board.army(side))]
    if len(afoot) < 2:
        return Ending("rout", afoot[0] if afoot else None)
    if board.turn < 2 * ROUNDS:
        return None
    red, blue = (points_down(board, side) for side in SIDES)
    return Ending("points", None if red == blue else int(red > blue))


def holds_the_cart(board: Board, unit: Unit) -> bool:
    is_there = gap(unit.box, board.carts[1 - unit.side].box) <= TOUCH
    return is_there and not unit.is_fleeing and not unit.profile.is_machine


def points_down(board: Board, side: int) -> int:
    """A machine counts only once it is out."""
    return sum(
        it.profile.points
        * (not it.standing if it.profile.is_machine else it.profile.models - it.standing)
        for it in board.units.values()
        if it.side == side
    )
