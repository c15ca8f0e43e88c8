"""Rules 4 and 5: no dwarf can be trusted near a beer cart."""

from battles.games.beer_cart.rules import scenario
from battles.games.beer_cart.rules.board import Board, Cart, Piece
from battles.games.beer_cart.rules.charges import charge, in_the_way_of, line_up, spot_against
from battles.games.beer_cart.rules.geometry import gap, inches
from battles.games.beer_cart.rules.movement import walk_towards
from battles.games.beer_cart.rules.play import Play
from battles.games.beer_cart.rules.troops import CHARGE, MOVE
from battles.games.beer_cart.rules.units import Unit


def roll_for_beer(play: Play) -> None:
    board = play.board
    ours, theirs = board.carts[board.side], board.carts[1 - board.side]
    for unit in board.army(board.side):
        is_spared, unit.has_drunk = unit.has_drunk, False
        if board.is_free(unit) and gap(unit.box, theirs.box) <= scenario.LURE:
            _smell_their_beer(play, unit, theirs)
        if board.is_free(unit) and not is_spared and gap(unit.box, ours.box) <= scenario.THIRST:
            _remember_our_beer(play, unit, ours)


def _smell_their_beer(play: Play, unit: Unit, cart: Cart) -> None:
    roll, smell = play.roll("lure", unit.id), f"{unit.does('smell')} the enemy's beer"
    if not scenario.is_lured(*roll):
        play.tell(f"{smell}, but discipline holds, to general surprise.", roll, 4)
        return
    unit.has_acted = True
    if unit.profile.is_machine:
        play.tell(f"{smell}. The crew stand and stare, and nothing gets loaded.", roll, 4, acts=1)
        return
    play.tell(f"{smell}, and no order will be heard.", roll, 4, acts=1)
    target = _first_in_the_way(play.board, unit, cart)
    is_blocked = play.board.blocks_need_room and in_the_way_of(play.board, unit, target)
    if gap(unit.box, target.box) <= CHARGE and line_up(play.board, unit, target) and not is_blocked:
        charge(play, unit, target)
    else:
        length = walk_towards(play, unit, cart.box.centre, MOVE)
        play.tell(f"The charge falls short: {unit.does('puff')} along for {inches(length)}.", (), 4)


def _first_in_the_way(board: Board, unit: Unit, cart: Cart) -> Piece:
    blocking: list[Piece | None] = [*in_the_way_of(board, unit, cart)]
    if not line_up(board, unit, cart):
        blocking.append(board.overlapped(spot_against(unit, cart), unit))
    return next((it for it in blocking if isinstance(it, Unit) and it.side != unit.side), cart)


def _remember_our_beer(play: Play, unit: Unit, cart: Cart) -> None:
    roll = play.roll("thirst", unit.id)
    if not scenario.is_thirsty(*roll):
        play.tell(f"{unit.does('glance')} back at the cart, and no more.", roll, 5)
        return
    unit.has_acted = unit.has_drunk = True
    if unit.profile.is_machine:
        play.tell(f"The crew of the {unit} send for a round, and do not fire.", roll, 5, acts=1)
    else:
        walk_towards(play, unit, cart.box.centre, scenario.THIRST, turns=False)
        play.tell(f"{unit.does('go')} back for just the one.", roll, 5, acts=1)
