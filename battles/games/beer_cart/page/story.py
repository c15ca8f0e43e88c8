"""What has happened since a viewer last gave orders, an event at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from battles.games.beer_cart.models import Army, Match
from battles.games.beer_cart.page.drawing import Figure, bearing, figures_of
from battles.games.beer_cart.page.guide import meaning_of
from battles.games.beer_cart.page.labels import Label, labels_of
from battles.games.beer_cart.rules.board import Board, Cart
from battles.games.beer_cart.rules.game import Game
from battles.games.beer_cart.rules.play import Event, Frame, Mark
from battles.games.beer_cart.rules.troops import SIDE_NAMES, SIDES
from battles.games.beer_cart.rules.units import Unit
from battles.games.beer_cart.selectors import title_of


@dataclass(frozen=True)
class Entry:
    """A phase of the log."""

    number: int
    frame: Frame

    @property
    def title(self) -> str:
        return title_of(self.frame)

    @property
    def lines(self) -> list[tuple[Event, str]]:
        """Each event with what it means, which is not said twice running."""
        meanings = [meaning_of(it, self.frame) for it in self.frame.events]
        said = ["" if it in meanings[:at] else it for at, it in enumerate(meanings)]
        return list(zip(self.frame.events, said, strict=True))


@dataclass(frozen=True)
class Beat:
    """An event, as it is played out on the board."""

    carts: list[Cart]  # these two, if they changed
    changed: list[Figure]
    labels: list[Label]  # of those that it is about
    marks: list[tuple[Mark, str]]
    meaning: str


class Story:
    def __init__(self, log: Sequence[Entry], entries: Sequence[Entry]) -> None:
        """`entries` are a run of the log, of a game that was watched."""
        self.entries = entries
        earlier = log[: entries[0].number - 1] if entries else log
        self.events_before = sum(len(it.frame.events) for it in earlier)
        self.opening = (earlier[-1] if earlier else log[0]).frame.board if entries else None

    @cached_property
    def opening_figures(self) -> list[Figure]:
        return figures_of(self.opening) if self.opening else []

    @property
    def beats(self) -> Iterator[Beat]:
        before = self.opening
        for frame in (it.frame for it in self.entries):
            about: list[str] = []
            boards = [*(it.board for it in frame.moments[:-1]), frame.board]
            for event, moment, board in zip(frame.events, frame.moments, boards, strict=True):
                assert before
                changed = [it for it in figures_of(board) if _differs(it.unit, before)]
                about = [it.id for it in board.obstacles() if str(it) in event.text] or about
                yield Beat(
                    carts=[it for it in board.carts if it not in before.carts],
                    changed=changed,
                    labels=labels_of(board, [it for it in board.obstacles() if it.id in about]),
                    marks=[(it, bearing(it)) for it in moment.marks],
                    meaning=meaning_of(event, frame),
                )
                before = board

    @property
    def losses(self) -> list[tuple[str, int]]:
        """The dwarfs that each side lost in it."""
        if not self.opening:
            return []
        first, last = self.opening, self.entries[-1].frame.board
        return [(SIDE_NAMES[it], max(0, standing(first, it) - standing(last, it))) for it in SIDES]


def standing(board: Board, side: int) -> int:
    return sum(it.standing for it in board.army(side))


def phases_before_last_orders(match: Match, game: Game, own: Sequence[Army]) -> int:
    """An onlooker gave none, and is told of this turn and the one before."""
    if not own:
        return sum(it.board.turn < game.board.turn - 1 for it in game.play.frames)
    sides = [it.side for it in own]
    given = [
        it for it in game.answered if it.ask.side in sides and not match.answers_itself(it.ask)
    ]
    return given[-1].frames_before if given else 0


def _differs(unit: Unit, before: Board) -> bool:
    def looks(it: Unit) -> object:
        return it.front, it.facing, it.slots, it.fallen, it.is_fleeing

    return looks(unit) != looks(before.units[unit.id])
