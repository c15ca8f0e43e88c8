"""Closing the ranks, which shrinks a block, and keeping those who touched it in touch."""

from battles.games.beer_cart.rules.board import Board, Piece
from battles.games.beer_cart.rules.charges import line_up
from battles.games.beer_cart.rules.geometry import gap
from battles.games.beer_cart.rules.play import Play
from battles.games.beer_cart.rules.troops import TOUCH
from battles.games.beer_cart.rules.units import Unit
from battles.games.beer_cart.rules.victory import holds_the_cart


def clear_the_fallen(play: Play) -> None:
    board = play.board
    at_the_cart = [it for it in board.on_table() if it.standing and holds_the_cart(board, it)]
    for unit in board.on_table():
        if unit.standing:
            unit.close_ranks()
        else:
            board.remove(unit, "all down")
            play.tell(f"{unit.does('leave')} the game, and the party starts early.")
    for unit in at_the_cart:
        _step_up(board, unit, board.carts[1 - unit.side])
    for melee in board.melees:
        _step_up(board, board.units[melee.charger], board.units[melee.target])
    for melee in board.melees:
        charger, target = board.units[melee.charger], board.units[melee.target]
        if gap(charger.box, target.box) > TOUCH:
            board.melees = tuple(it for it in board.melees if it != melee)
            play.tell(f"{charger.does('lose')} touch with {target} in the crush.")


def _step_up(board: Board, unit: Unit, target: Piece) -> None:
    is_held = any(it is not target for it in board.foes_of(unit))
    if gap(unit.box, target.box) > TOUCH and not is_held and (spot := line_up(board, unit, target)):
        unit.stand_at(spot)
