"""How much work the odds may take. Limits count work, not time, so every machine agrees."""

MAX_GRID_STATES = 20_000_000  # over all turns
MAX_TABLE_STATES = 5_000_000  # over all turns
MAX_STATES_AT_ONCE = 1_000_000  # this one bounds memory
MAX_HITS = 200  # that it would take to down all of one side's dragons
MAX_SPREAD = 100_000  # numbers of troops with which one side could end

MAX_SAMPLE_TURNS = 8_000_000  # over all sample battles
MOST_SAMPLES = 40_000
FEWEST_SAMPLES = 400
MAX_PLAYED_TURNS = 20_000  # over all sample battles, where each turn is really played

MAX_SHIPS_BY_HOUSE = 1_000_000_000  # above it, a share of a loss overflows 64 bits


class TooManyStates(Exception):
    """The exact odds would pass a limit, so they must be simulated."""


class Budget:
    def __init__(self, states: int) -> None:
        self._left = states

    def spend(self, states: int) -> None:
        """Called before the states are made."""
        self._left -= states
        if self._left < 0 or states > MAX_STATES_AT_ONCE:
            raise TooManyStates

    def charge(self, states: int) -> None:
        """For work that takes as long as so many states, but no memory."""
        self._left -= states
