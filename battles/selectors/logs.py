"""The part of a battle's log that one page shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from battles.models import Turn

TURNS_A_PAGE = 50


@dataclass(frozen=True)
class Log:
    """A page is asked for by any turn on it, so that a link to a turn never goes out of date."""

    turns: Sequence[Turn]
    asked: int | None = None
    from_the_end: bool = False  # where to start if no turn is asked for

    @property
    def shown(self) -> Sequence[Turn]:
        if self.asked:
            start = (min(self.asked, len(self.turns)) - 1) // TURNS_A_PAGE * TURNS_A_PAGE
            return self.turns[start : start + TURNS_A_PAGE]
        return self.turns[-TURNS_A_PAGE:] if self.from_the_end else self.turns[:TURNS_A_PAGE]

    @property
    def reaches_the_end(self) -> bool:
        return not self.turns or self.shown[-1] is self.turns[-1]

    @property
    def pages(self) -> list[tuple[int, int, bool]]:
        """Each with its first and last turn, and whether it is shown. Empty if one is enough."""
        count = len(self.turns)
        if count <= TURNS_A_PAGE:
            return []
        starts, first_shown = range(1, count + 1, TURNS_A_PAGE), self.shown[0].record.number
        return [(it, min(it + TURNS_A_PAGE - 1, count), it == first_shown) for it in starts]
