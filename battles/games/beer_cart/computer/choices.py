"""Deployment, runes and the umpires' victims."""

from collections import Counter

from battles.games.beer_cart.computer.threats import from_the_prize, urgency, worth_of_a_dwarf
from battles.games.beer_cart.rules.board import Board
from battles.games.beer_cart.rules.orders import Ask, Order
from battles.games.beer_cart.rules.play import Settings
from battles.games.beer_cart.rules.victory import points_down


def deploy(board: Board, ask: Ask, settings: Settings) -> list[Order]:
    thanes = [it for it in board.army(ask.side) if it.profile.kind == "thane" and settings.runes]
    return [Order(unit=it.id, rune="wounds") for it in thanes]


def honour(board: Board, ask: Ask) -> list[Order]:
    """It is a good sport, so long as it is not losing."""
    is_ahead = points_down(board, ask.side) <= points_down(board, 1 - ask.side)
    return [Order(unit=ask.units[0], honour=is_ahead)]


def pick_victim(board: Board, ask: Ask) -> list[Order]:
    units = [board.units[it] for it in ask.units]
    worst = max(units, key=lambda it: it.standing * worth_of_a_dwarf(it) * urgency(board, it) ** 2)
    return [Order(unit=worst.id)]


def share_wounds(board: Board, ask: Ask) -> list[Order]:
    """Cheap dwarfs go first, and a unit's last one goes last."""
    units, taken = [board.units[it] for it in ask.units], Counter[str]()
    for _ in range(ask.wounds):
        spare = min(
            (it for it in units if taken[it.id] < it.wounds_left),
            key=lambda it: (
                it.wounds_left - taken[it.id] == 1,
                worth_of_a_dwarf(it),
                -from_the_prize(board, it),
            ),
        )
        taken[spare.id] += 1
    return [Order(unit=name, wounds=count) for name, count in taken.items()]
