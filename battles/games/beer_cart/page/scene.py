"""A match as one viewer sees it: the board at some phase, the log, and any question for them."""

from functools import cached_property
from typing import NamedTuple

from battles.games.beer_cart.models import Army, Match
from battles.games.beer_cart.page import drawing
from battles.games.beer_cart.page.labels import Label, labels_of
from battles.games.beer_cart.page.ordering import Ordering, Typed
from battles.games.beer_cart.page.story import Entry, Story, phases_before_last_orders, standing
from battles.games.beer_cart.rules.deployment import standard_board
from battles.games.beer_cart.rules.orders import Ask
from battles.games.beer_cart.rules.play import Mark
from battles.games.beer_cart.rules.scenario import RUNES
from battles.games.beer_cart.rules.troops import ROUNDS
from battles.games.beer_cart.rules.victory import points_down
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


class Score(NamedTuple):
    army: Army
    standing: int
    dwarfs: int
    points_lost: int


class Scene:
    rounds, runes = ROUNDS, RUNES

    def __init__(
        self, match: Match, member: Member | None, at: int | None = None, typed: Typed | None = None
    ) -> None:
        """`at` is the number of a phase to look back at, and `typed` orders that were refused."""
        self.game = game = match.replay(is_watched=True) if match.has_begun else None
        self.match, self.own, self._typed = match, match.armies_of(member), typed
        self.log = [Entry(*it) for it in enumerate(game.play.frames if game else [], 1)]
        self.past = self.log[at - 1] if at and at <= len(self.log) else None
        now = game.board if game else standard_board()
        self.board = self.past.frame.board if self.past else now
        self.ask: Ask | None = game.ask if game and not match.is_over else None
        self.is_my_move = match.awaited in self.own and not self.past

    @property
    def question(self) -> str:
        return _QUESTIONS[self.ask.kind] if self.ask else "accept"

    @cached_property
    def ordering(self) -> Ordering | None:
        if not (self.game and self.ask and self.is_my_move):
            return None
        return Ordering(self.game, self._typed, is_lesson=self.match.is_lesson)

    @cached_property
    def figures(self) -> list[drawing.Figure]:
        return drawing.figures_of(self.board)

    @property
    def labels(self) -> list[Label]:
        return labels_of(self.board, self.board.obstacles())

    @cached_property
    def story(self) -> Story:
        if self.past:
            return Story(self.log, [self.past])
        before = phases_before_last_orders(self.match, self.game, self.own) if self.game else 0
        return Story(self.log, self.log[before:])

    @property
    def story_title(self) -> str:
        if self.past:
            return self.past.title
        if not self.earlier:
            return "So far"
        return "Since your last orders" if self.own else "The last two turns"

    @property
    def earlier(self) -> list[Entry]:
        return [] if self.past else self.log[: len(self.log) - len(self.story.entries)]

    @property
    def marks(self) -> list[tuple[Mark, str]]:
        """Those of the story's last phase that had any."""
        marked = [it.frame.marks for it in self.story.entries if it.frame.marks]
        return [(mark, drawing.bearing(mark)) for marks in marked[-1:] for mark in marks]

    @cached_property
    def scores(self) -> list[Score]:
        board = self.board
        return [
            Score(
                army,
                standing(board, army.side),
                sum(it.profile.models for it in board.units.values() if it.side == army.side),
                points_down(board, army.side),
            )
            for army in self.match.pair
        ]

    @property
    def enemy(self) -> Army | None:
        """Of a player. At a shared screen, of the side that is to move."""
        if not self.own:
            return None
        own = self.match.awaited if self.match.awaited in self.own else None
        return self.match.pair[1 - (own or self.own[0]).side]

    @property
    def may_claim(self) -> bool:
        waits = self.own and self.ask and self.match.awaited not in self.own
        return bool(waits) and self.match.is_overdue(World.load())
