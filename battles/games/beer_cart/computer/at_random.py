"""A player who gives legal orders at random: the mark that the computer is measured against."""

from collections import Counter
from random import Random

from battles.games.beer_cart.rules import aiming, movement
from battles.games.beer_cart.rules.charges import chargeable
from battles.games.beer_cart.rules.geometry import FACINGS, INCH, shifted
from battles.games.beer_cart.rules.orders import Ask, Order
from battles.games.beer_cart.rules.play import Play
from battles.games.beer_cart.rules.scenario import RUNES
from battles.games.beer_cart.rules.units import Unit

_TRIES = 8


def random_orders(play: Play, ask: Ask, luck: Random) -> list[Order]:
    board = play.board
    units = [board.units[it] for it in ask.units if it in board.units]
    match ask.kind:
        case "deploy":
            rune = luck.choice(list(RUNES))
            thanes = [it for it in units if it.profile.kind == "thane" and play.settings.runes]
            return [Order(unit=it.id, rune=rune) for it in thanes]
        case "move":
            return _moves(Play(board.copy(), play.dice), ask, luck)
        case "shoot":
            return [_shot(play, it, luck) for it in units]
        case "honour":
            return [Order(unit=ask.units[0], honour=luck.random() < 0.5)]
        case "wounds":
            figures = [it.id for it in units for _ in range(it.wounds_left)]
            taken = Counter(luck.sample(figures, ask.wounds))
            return [Order(unit=name, wounds=count) for name, count in taken.items()]
        case "dead" | "broken":
            return [Order(unit=luck.choice(ask.units))]


def _moves(trial: Play, ask: Ask, luck: Random) -> list[Order]:
    """Each unit is as likely to hold, or to move, as to make any one charge that it can."""
    board, orders, movers = trial.board, [], []
    for unit in (board.units[it] for it in ask.units):
        choice = luck.choice(["hold", "move", *(it.id for it in chargeable(board, unit))])
        if choice == "move":
            movers.append(unit)
        elif choice != "hold":
            orders.append(Order(unit=unit.id, target=choice))
            movement.carry_out(trial, orders[-1:])
    for unit in movers:
        for _ in range(_TRIES):
            facing, length = luck.choice(FACINGS), luck.randint(1, movement.reach_of(board, unit))
            box = unit.box_at(shifted(unit.box.centre, facing, 0, length), facing)
            if not movement.why_no_move(board, unit, box):
                orders.append(Order.to(unit.id, box.centre, facing))
                movement.carry_out(trial, orders[-1:])
                break
    return orders


def _shot(play: Play, unit: Unit, luck: Random) -> Order:
    target = luck.choice(aiming.targets_of(play.board, unit))
    named = luck.randint(0, unit.profile.reach // INCH) if aiming.names_a_range(unit) else None
    return Order(unit=unit.id, target=target.id, range=named)
