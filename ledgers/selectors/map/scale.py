"""How many days a way takes, to judge by its length on the map."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from statistics import median
from typing import Self

from ledgers.cartography.frames import Frame, Spot
from ledgers.models import Map, Movement, Road

USUAL_MARCH_DAYS, USUAL_SAIL_DAYS = 30.0, 15.0
MAX_DAYS_ACROSS = 1_000
_ROADS_ASKED = 200  # of each kind, which is plenty for a median
_LEAST = Decimal("0.5")


@dataclass(frozen=True)
class Scale:
    frame: Frame
    march_days: float  # from the west edge to the east
    sail_days: float

    @classmethod
    def load(cls) -> Self:
        """Staff's own figures; or else what the roads on the map suggest; or else the usual."""
        chart = Map.load()
        by_road, by_sea = _days_across(chart.frame)
        march = chart.march_days or (median(by_road) if by_road else USUAL_MARCH_DAYS)
        sail = chart.sail_days or (median(by_sea) if by_sea else None)
        return cls(chart.frame, march, sail or march * USUAL_SAIL_DAYS / USUAL_MARCH_DAYS)

    def days_between(self, start: Spot, end: Spot, *, by_sea: bool) -> Decimal:
        """To the nearest half day."""
        across = self.sail_days if by_sea else self.march_days
        halves = round(2 * across * self.frame.widths_between(start, end))
        return min(max(Decimal(halves) / 2, _LEAST), Decimal(Movement.MAX_DAYS))


def _days_across(frame: Frame) -> tuple[list[float], list[float]]:
    """What crossing the map would take at the pace of each road, and of each sea lane."""
    found: tuple[list[float], list[float]] = [], []
    ends = "start__across", "start__down", "end__across", "end__down"
    roads = Road.objects.filter(days__gt=0, **{f"{it}__isnull": False for it in ends})
    for by_sea in (False, True):
        oldest = roads.filter(by_sea=by_sea).order_by("pk")[:_ROADS_ASKED]
        for days, bends, *at in oldest.values_list("days", "bends", *ends):
            line = [at[:2], *bends, at[2:]]
            if length := sum(frame.widths_between(*leg) for leg in pairwise(line)):
                found[by_sea].append(float(days) / length)
    return found
