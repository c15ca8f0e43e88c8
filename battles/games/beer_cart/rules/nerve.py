"""Panic, flight and rallying."""

from collections.abc import Iterable

from battles.games.beer_cart.rules.board import Board, overhang
from battles.games.beer_cart.rules.geometry import INCH, gap, inches, shifted
from battles.games.beer_cart.rules.movement import move
from battles.games.beer_cart.rules.play import Play
from battles.games.beer_cart.rules.troops import THANES_VOICE
from battles.games.beer_cart.rules.units import Unit


def can_break(unit: Unit) -> bool:
    return bool(unit.standing) and not unit.is_fleeing and unit.profile.kind != "slayers"


def leadership(board: Board, unit: Unit) -> int:
    thanes = [
        it for it in board.army(unit.side) if it.profile.kind == "thane" and not it.is_fleeing
    ]
    heard = [it for it in thanes if gap(unit.box, it.box) <= THANES_VOICE]
    return max(it.profile.leadership for it in (unit, *heard))


def roll_for_panic(play: Play, units: Iterable[Unit], cause: str) -> None:
    for unit in filter(can_break, units):
        dice, needed = play.roll("panic", unit.id, 2), leadership(play.board, unit)
        holds = sum(dice) <= needed
        outcome = "A grumble, and no more." if holds else "Panic!"
        play.tell(f"{cause}: {unit.does('need')} {needed} or less to stay. {outcome}", dice)
        if not holds:
            flee(play, unit)


def roll_to_run(play: Play, unit: Unit, purpose: str) -> tuple[tuple[int, ...], int]:
    dice = play.roll(purpose, unit.id, 2)
    return dice, (sum(dice) - 1) * INCH


def flee(play: Play, unit: Unit) -> int:
    """For its own edge, on through whatever is in the way. Returns the distance that it rolled."""
    board = play.board
    board.disengage(unit)
    if unit.profile.is_machine:
        board.remove(unit, "abandoned", "fled")
        play.tell(f"The crew abandon the {unit}, and go to find a seat at the party.")
        return 0
    (dice, rolled), homeward = roll_to_run(play, unit, "flee"), 180 * (1 - unit.side)
    unit.is_fleeing, length = True, rolled
    while not overhang(box := unit.box_at(shifted(unit.box.centre, homeward, 0, length), homeward)):
        if not board.overlapped(box, unit):
            move(play, unit, box)
            play.tell(f"{unit.does('flee')} {inches(rolled)}.", dice)
            return rolled
        length += INCH // 4
    board.remove(unit, "left the table", "fled")
    play.tell(f"{unit.does('flee')} {inches(rolled)}, and right off the table.", dice)
    return rolled


def rally(play: Play) -> None:
    board = play.board
    for unit in [it for it in board.army(board.side) if it.is_fleeing]:
        if unit.standing * 4 < unit.profile.models:
            play.tell(f"{unit} are too few to rally.")
            flee(play, unit)
            continue
        dice, needed = play.roll("rally", unit.id, 2), leadership(board, unit)
        if sum(dice) > needed:
            play.tell(
                f"{unit.does('need')} {needed} or less to rally, and there is no stopping.", dice
            )
            flee(play, unit)
            continue
        play.tell(f"{unit.does('rally')} on {needed} or less. It was a planned withdrawal.", dice)
        unit.is_fleeing, unit.has_acted = False, True
        if board.has_room(about := unit.box_at(unit.box.centre, 180 * unit.side), unit):
            unit.stand_at(about)
