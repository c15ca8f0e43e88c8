"""How much work the odds may take. Limits count work, not time, so every machine agrees."""

from typing import NamedTuple


class States(NamedTuple):
    in_all: int  # over all turns, which bounds time
    at_once: int  # which bounds memory


MAX_GRID_STATES, MAX_TABLE_STATES = 200_000_000, 5_000_000
GRID = States(MAX_GRID_STATES, 10_000_000)
TABLE = States(MAX_TABLE_STATES, 1_000_000)
# A long battle would spend all of this and still be simulated, so only a short one may.
SHORT_TABLE, SHORT_TURNS = States(30_000_000, 6_000_000), 12
MAX_HITS = 200  # that it would take to down all of one side's dragons
MAX_SPREAD = 100_000  # numbers of troops with which one side could end

MAX_SAMPLE_TURNS = 8_000_000  # over all sample battles
MAX_STATES_AT_ONCE = 1_000_000  # of all sample battles together
MOST_SAMPLES = 40_000
FEWEST_SAMPLES = 400
MAX_PLAYED_TURNS = 20_000  # over all sample battles, where each turn is really played

MAX_SHIPS_BY_HOUSE = 1_000_000_000  # above it, a share of a loss overflows 64 bits


class TooManyStates(Exception):
    """The exact odds would pass a limit, so they must be simulated."""


class Budget:
    def __init__(self, states: int, at_once: int = TABLE.at_once) -> None:
        self._left, self._at_once = states, at_once

    def spend(self, states: int) -> None:
        """Called before the states are made."""
        self.require_room(states)
        self._left -= states

    def require_room(self, states: int) -> None:
        if states > min(self._left, self._at_once):
            raise TooManyStates

    def charge(self, states: int) -> None:
        """For work that takes as long as so many states, but no memory."""
        self._left -= states
