"""A whole game. It runs by itself until a player has a choice, and then waits for orders.

The same settings, dice and orders always give the same game, so those are all that is stored.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from battles.dice.source import Dice
from battles.games.beer_cart.rules import (
    aiming,
    beer,
    combat,
    deployment,
    movement,
    nerve,
    ranks,
    shooting,
    umpires,
    wounds,
)
from battles.games.beer_cart.rules.board import Board
from battles.games.beer_cart.rules.orders import Ask, Order, illegal, require_well_formed
from battles.games.beer_cart.rules.play import Asking, Play, Settings
from battles.games.beer_cart.rules.troops import SIDE_NAMES
from battles.games.beer_cart.rules.victory import Ending, ending_after_turn


class Answered(NamedTuple):
    ask: Ask
    frames_before: int


class Game:
    def __init__(
        self,
        dice: Dice,
        settings: Settings,
        given: Iterable[Sequence[Order]] = (),
        *,
        rules_version: int = 1,
        is_lesson: bool = False,
        is_watched: bool = False,
    ) -> None:
        """With no version named, orders that were saved with none replay as they were played."""
        board = deployment.lesson_board() if is_lesson else deployment.standard_board()
        board.rules_version = rules_version
        self.play = Play(board, dice, settings, is_watched=is_watched)
        self.first = _roll_off(self.play)
        self.given: list[Sequence[Order]] = []
        self.answered: list[Answered] = []
        self.ending: Ending | None = None
        self._course = self._run()
        self.ask: Ask | None = next(self._course)
        for orders in given:
            self.give(orders)

    @property
    def board(self) -> Board:
        return self.play.board

    def give(self, orders: Sequence[Order]) -> None:
        """Illegal orders are refused, and leave the game as it was."""
        if self.ask is None:
            raise illegal("The game is over.")
        check(self.play, self.ask, orders)
        self.given.append(orders)
        self.answered.append(Answered(self.ask, len(self.play.frames)))
        try:
            self.ask = self._course.send(orders)
        except StopIteration as end:
            self.ask, self.ending = None, end.value

    def _run(self) -> Asking[Ending]:
        play, board = self.play, self.board
        for side in (self.first, 1 - self.first):
            orders = yield Ask.about(side, "deploy", board.pieces_of(side))
            deployment.deploy(board, side, orders, allows_runes=play.settings.runes)
            play.tell(f"{SIDE_NAMES[side]} forms up, brushes at the ready.", (), 1)
            play.end_phase("Deployment")
        while True:
            board.side = (self.first + board.turn) % 2
            board.turn += 1
            yield from play_turn(play)
            if ending := ending_after_turn(board):
                play.tell(str(ending))
                play.end_phase("The end")
                return ending


def play_turn(play: Play) -> Asking[None]:
    board = play.board
    for unit in board.units.values():
        unit.has_acted = unit.has_charged = False
    beer.roll_for_beer(play)
    nerve.rally(play)
    play.end_phase("Beer and rallies")
    if movers := [it for it in board.army(board.side) if board.is_free(it)]:
        movement.carry_out(play, (yield Ask.about(board.side, "move", movers)))
        play.end_phase("Movement")
    if shooters := aiming.shooters(board):
        shooting.shoot(play, (yield Ask.about(board.side, "shoot", shooters)))
        play.end_phase("Shooting")
    yield from combat.fight(play)
    play.end_phase("Close combat")
    wounds.wipe_off(play)
    ranks.clear_the_fallen(play)
    play.end_phase("Wiping off")
    yield from umpires.consult(play)
    ranks.clear_the_fallen(play)
    play.end_phase(umpires.PHASE)


def check(play: Play, ask: Ask, orders: Sequence[Order]) -> None:
    board = play.board
    require_well_formed(board, ask, orders)
    match ask.kind:
        case "deploy":
            deployment.deploy(board.copy(), ask.side, orders, allows_runes=play.settings.runes)
        case "move":
            movement.carry_out(Play(board.copy(), play.dice), orders)
        case "shoot":
            aiming.require_legal_shots(board, orders)
        case "wounds":
            umpires.require_all_wounds_taken(board, ask, orders)
        case "honour" if len(orders) != 1 or orders[0].honour is None:
            raise illegal("Rule 14: say whether you honour the rune.")
        case "dead" | "broken" if len(orders) != 1:
            raise illegal("Rule 13: pick exactly one unit.")


def _roll_off(play: Play) -> int:
    red = blue = 0
    while red == blue:
        (red,), (blue,) = (play.roll("roll-off", name.lower()) for name in SIDE_NAMES)
        first = int(blue > red)
        outcome = "roll again" if red == blue else f"{SIDE_NAMES[first]} deploys and moves first"
        play.tell(f"Red rolls {red} and Blue {blue}: {outcome}.", (red, blue), 1)
    play.end_phase("The roll-off")
    return first
