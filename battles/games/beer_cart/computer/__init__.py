"""The computer's play. It sees the board as a player does, and never the dice."""

from battles.games.beer_cart.computer import choices, gunnery, marching
from battles.games.beer_cart.rules.orders import Ask, Order
from battles.games.beer_cart.rules.play import Play


def orders_for(play: Play, ask: Ask) -> list[Order]:
    board = play.board
    match ask.kind:
        case "deploy":
            return choices.deploy(board, ask, play.settings)
        case "move":
            return marching.move(Play(board.copy(), play.dice), ask)
        case "shoot":
            return gunnery.shoot(board, ask)
        case "honour":
            return choices.honour(board, ask)
        case "wounds":
            return choices.share_wounds(board, ask)
        case "dead" | "broken":
            return choices.pick_victim(board, ask)
