"""Importing the moves puts them in the deck."""

from tests.war_machine.moves import (  # noqa: F401
    batches,
    battles,
    deals,
    declarations,
    dues,
    forces,
    houses,
    marches,
    mending,
    plots,
    sieges,
    time,
    tourneys,
)
