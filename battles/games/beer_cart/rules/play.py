"""A game in motion: the board, its dice and its log."""

from collections import Counter
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

from battles.dice.source import Address, Dice
from battles.games.beer_cart.rules.board import Board
from battles.games.beer_cart.rules.geometry import Point
from battles.games.beer_cart.rules.orders import Ask, Order
from battles.games.beer_cart.rules.scenario import TITLES

Result = TypeVar("Result")
# A part of the game that stops to ask, and goes on once it is sent orders that were checked.
Asking = Generator[Ask, Sequence[Order], Result]


class Settings(NamedTuple):
    mild_umpires: bool = False
    runes: bool = False


class Event(NamedTuple):
    text: str
    dice: tuple[int, ...]
    rule: int | None  # the scenario's

    @property
    def rule_title(self) -> str:
        return f"Rule {self.rule}: {TITLES[self.rule]}" if self.rule else ""


class Mark(NamedTuple):
    """A move or a shot, to be drawn on the board. A template lies at `end`."""

    kind: Literal["move", "shot", "burst", "flame"]
    start: Point
    end: Point


class Moment(NamedTuple):
    """The board as an event was told, and the marks that were made since the one before."""

    board: Board
    marks: tuple[Mark, ...]


class Frame(NamedTuple):
    """One phase, and the board after it."""

    phase: str
    board: Board
    events: tuple[Event, ...]
    marks: tuple[Mark, ...]
    moments: tuple[Moment, ...] = ()  # one for each event, in a game that is watched


@dataclass
class Play:
    board: Board
    dice: Dice
    settings: Settings = field(default_factory=Settings)
    frames: list[Frame] = field(default_factory=list)
    fired: Counter[int] = field(default_factory=Counter)  # how often each scenario rule acted
    events: list[Event] = field(default_factory=list)  # since the last frame
    marks: list[Mark] = field(default_factory=list)
    _rolled: Counter[tuple[int, str, str]] = field(default_factory=Counter)
    is_watched: bool = False
    _moments: list[Moment] = field(default_factory=list)

    def roll(self, purpose: str, subject: str, count: int = 1) -> tuple[int, ...]:
        key = self.board.turn, purpose, subject
        first = self._rolled[key]
        self._rolled[key] += count
        return tuple(self.dice.roll(Address(*key, 0, first + it), 6) for it in range(count))

    def tell(
        self, text: str, dice: Sequence[int] = (), rule: int | None = None, *, acts: int = 0
    ) -> None:
        """`acts` is how many times the rule changed something."""
        self.events.append(Event(text, tuple(dice), rule))
        if rule:
            self.fired[rule] += acts
        if self.is_watched:
            drawn = sum(len(it.marks) for it in self._moments)
            self._moments.append(Moment(self.board.copy(), (*self.marks[drawn:],)))

    def end_phase(self, phase: str) -> None:
        if self.events:
            told = (*self.events,), (*self.marks,), (*self._moments,)
            self.frames.append(Frame(phase, self.board.copy(), *told))
            self.events, self.marks, self._moments = [], [], []
