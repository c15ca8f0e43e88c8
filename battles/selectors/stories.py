"""What a finished battle cost. It is read from the tallies, which hide nothing from a reader."""

from dataclasses import dataclass
from functools import cached_property

from battles.rules.records import Fate
from battles.rules.sides import SIDES, Side
from battles.rules.state import State
from battles.selectors.boards import Board
from ledgers.models import House


@dataclass
class HouseToll:
    """In the battle's own troops: men, ships or archers."""

    side: Side
    name: str
    house: House
    lost: int = 0
    men_lost: int = 0
    taken: int = 0
    left: int = 0
    gone_after: int | None = None  # the turn, if it withdrew or turned its cloak


class Story:
    def __init__(self, board: Board) -> None:
        self.board, self.fates = board, board.battle.fates

    @cached_property
    def tolls(self) -> list[HouseToll]:
        """Over every phase. A House that turned its cloak has a line on each side."""
        board, tolls = self.board, dict[tuple[Side, int], HouseToll]()
        for drawn in board.phases:
            start, is_last = board.rules.start(drawn.tally), drawn == board.tally_version
            end = board.state if is_last else State.model_validate(drawn.end_state_data)
            ending = end.ending if is_last else None
            yielded = ending.beaten if ending and ending.how == "surrender" else ()
            for side in SIDES:
                ids = {it.house: it.house_id for it in drawn.roster.sides[side].forces}
                before, after = start.hosts[side], end.hosts[side]
                for name, standing in after.troops.items():
                    new = HouseToll(side, name, board.houses[ids[name]])
                    toll = tolls.setdefault((side, ids[name]), new)
                    toll.gone_after = None if is_last else end.turns_played
                    toll.lost += before.troops[name] - standing
                    toll.men_lost += before.men[name] - after.men[name]
                    toll.taken, toll.left = (standing, 0) if side in yielded else (0, standing)
        return sorted(tolls.values(), key=lambda it: it.side)

    @property
    def any_taken(self) -> bool:
        return any(it.taken for it in self.tolls)

    @property
    def dead(self) -> list[Fate]:
        return [it for it in self.fates if it.dies]

    @property
    def spared(self) -> list[Fate]:
        return [it for it in self.fates if not it.dies]

    @cached_property
    def shot_down(self) -> list[tuple[str, int]]:
        """Each dragon, with the turn."""
        return [
            (shot["target"], turn.number)
            for turn in self.board.turns
            for shot in turn.record_data["shots"]
            if shot["downed"]
        ]
