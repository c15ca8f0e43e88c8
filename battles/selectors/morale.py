"""Each side's morale through a battle, as a chart."""

from collections.abc import Mapping, Sequence

from battles.rules.sides import SIDES, Side
from warroom.core.charts import Chart, Series, line_chart


def morale_chart(
    names: Mapping[Side, str], by_turn: Sequence[Mapping[Side, int]], first: int = 0
) -> Chart:
    """`by_turn` begins with the morale after turn `first`."""
    series = [
        Series(names[side], side, list(enumerate((it[side] for it in by_turn), first)))
        for side in SIDES
    ]
    return line_chart("Morale", "Turn", series)
