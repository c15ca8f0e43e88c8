"""The moves, as cards. A war is a shuffled deck, so that each is sure to be tried."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Card:
    actions: tuple
    play: Callable
    arguments: tuple
    times: int
    is_spare: bool

    def __str__(self):
        return f"{self.play.__name__}({', '.join(map(str, self.arguments))})"


CARDS = []


def draws(actions, *arguments, times=1, spare=False):
    """Adds a move that is there to call `actions`. It is given the war and the arguments.

    A long war has it `times` times. A short one has it once, unless it is `spare`: the other
    moves do as much on their way.
    """

    def add(play):
        CARDS.append(Card(tuple(actions.split()), play, arguments, times, spare))
        return play

    return add


def deck(*, is_long):
    return [it for it in CARDS for _ in range(it.times if is_long else not it.is_spare)]
