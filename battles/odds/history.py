"""How each side's chance moved, turn by turn."""

from dataclasses import dataclass
from time import monotonic
from typing import get_args

from battles.odds.positions import Positions
from battles.rules.sides import SIDES, Result
from warroom.core.charts import Chart, Series, line_chart
from warroom.core.words import as_chance
from warroom.web.heavy import lanes

MAX_POINTS = 32
SECONDS_A_REQUEST = 1.0


@dataclass(frozen=True)
class Point:
    after_turn: int
    chances: dict[Result, float]
    is_result: bool = False

    @property
    def percents(self) -> list[str]:
        show = "{:.0%}".format if self.is_result else as_chance
        return [show(self.chances[side]) for side in SIDES]


@dataclass(frozen=True)
class History:
    points: list[Point]
    chart: Chart
    is_simulated: bool


def history_of(positions: Positions) -> History:
    """Refuses as busy when its time is up. What it worked out is kept, so a retry gets further."""
    past, board = list(positions.past()), positions.board
    # A power of two, so that a growing battle keeps to the turns that are already worked out.
    stride = 1 << (max(len(past) - 1, 0) // MAX_POINTS).bit_length()
    charted = past[::stride] + ([] if positions.is_decided else [positions.headline])
    deadline, points, is_simulated = monotonic() + SECONDS_A_REQUEST, [], False
    for position in charted:
        if monotonic() > deadline:
            raise lanes.ODDS.busy()
        outlook = positions.outlook(position)
        is_simulated |= outlook.method == "simulated"
        points.append(Point(position.state.turns_played, outlook.chances))
    if ending := board.state.ending:
        chances: dict[Result, float] = {it: float(it == ending.result) for it in get_args(Result)}
        points.append(Point(board.state.turns_played, chances, is_result=True))
    series = [
        Series(board.names[side], side, [(it.after_turn, 100 * it.chances[side]) for it in points])
        for side in SIDES
    ]
    marks = [
        (turn - 1, f"After turn {turn - 1}: {it}") for turn, it in board.changes.items() if turn > 1
    ]
    chart = line_chart("Chance to win", "Turn", series, marks, in_percent=True)
    return History(points, chart, is_simulated)
