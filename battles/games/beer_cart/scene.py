"""A match as one viewer sees it: the board at some phase, the log, and any question for them."""

from dataclasses import dataclass
from functools import cached_property

from battles.games.beer_cart import drawing
from battles.games.beer_cart.models import Match
from battles.games.beer_cart.options import Options, options_for, place_of
from battles.games.beer_cart.rules.aiming import names_a_range
from battles.games.beer_cart.rules.board import Piece
from battles.games.beer_cart.rules.deployment import standard_board
from battles.games.beer_cart.rules.orders import Ask
from battles.games.beer_cart.rules.play import Frame, Mark
from battles.games.beer_cart.rules.scenario import RUNES
from battles.games.beer_cart.rules.troops import ROUNDS, SIDES
from battles.games.beer_cart.rules.units import Unit
from battles.games.beer_cart.rules.victory import points_down
from battles.games.beer_cart.selectors import title_of
from warroom.accounts.models import Member
from warroom.world.models import World

_QUESTIONS = {
    "deploy": "deploy",
    "move": "charge and move",
    "shoot": "shoot",
    "honour": "honour a rune, or not",
    "dead": "pick the unit that the umpires declare dead",
    "broken": "pick the unit that the umpires break",
    "wounds": "share out the umpires' wounds",
}


@dataclass(frozen=True)
class Entry:
    number: int
    frame: Frame

    @property
    def title(self) -> str:
        return title_of(self.frame)


@dataclass(frozen=True)
class Card:
    """One unit's part of the orders form."""

    piece: Piece
    options: Options
    typed: dict[str, object]  # what was sent, if it was refused

    @property
    def place(self) -> object:
        return place_of(self.piece.box)

    @property
    def kind(self) -> str:
        return self.piece.profile.kind if isinstance(self.piece, Unit) else "cart"

    @property
    def label(self) -> str:
        name = str(self.piece).partition(" ")[2]
        return name[0].upper() + name[1:]

    @property
    def names_a_range(self) -> bool:
        return isinstance(self.piece, Unit) and names_a_range(self.piece)


class Scene:
    rounds, runes = ROUNDS, RUNES

    def __init__(
        self,
        match: Match,
        member: Member | None,
        at: int | None = None,
        typed: list[dict[str, object]] | None = None,
    ) -> None:
        """`at` is the number of a phase to look back at."""
        game = match.replay() if match.has_begun else None
        self.match, self.own = match, match.armies_of(member)
        self.log = [Entry(*it) for it in enumerate(game.play.frames if game else [], 1)]
        self.past = self.log[at - 1] if at and at <= len(self.log) else None
        now = game.board if game else standard_board()
        self.board = self.past.frame.board if self.past else now
        self.ask: Ask | None = game.ask if game and not match.is_over else None
        self.is_my_move = match.awaited in self.own and not self.past
        self._typed = {it.get("unit"): it for it in typed or []}

    @property
    def question(self) -> str:
        return _QUESTIONS[self.ask.kind] if self.ask else "accept"

    @cached_property
    def figures(self) -> list[drawing.Figure]:
        return drawing.figures_of(self.board)

    @cached_property
    def shown(self) -> list[Entry]:
        """The phase that is looked at, or else this turn and the one before it."""
        if self.past:
            return [self.past]
        return [it for it in self.log if it.frame.board.turn >= self.board.turn - 1]

    @property
    def earlier(self) -> list[Entry]:
        return [] if self.past else self.log[: len(self.log) - len(self.shown)]

    @property
    def marks(self) -> list[tuple[Mark, str]]:
        """Those of the phase that is looked at, or else of the last that had any."""
        marked = [it.frame.marks for it in self.shown if it.frame.marks]
        return [(mark, drawing.bearing(mark)) for marks in marked[-1:] for mark in marks]

    @property
    def scores(self) -> list[tuple[object, int]]:
        return [(self.match.pair[side], points_down(self.board, side)) for side in SIDES]

    @cached_property
    def options(self) -> list[Options]:
        return options_for(self.board, self.ask) if self.ask and self.is_my_move else []

    @property
    def cards(self) -> list[Card]:
        pieces = ((self.board.piece(it["unit"]), it) for it in self.options)
        return [Card(piece, it, self._typed.get(it["unit"], {})) for piece, it in pieces if piece]

    @property
    def may_claim(self) -> bool:
        waits = self.own and self.ask and self.match.awaited not in self.own
        return bool(waits) and self.match.is_overdue(World.load())
