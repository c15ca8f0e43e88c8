"""The quickest way from place to place."""

import heapq
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from ledgers.models import Force, Place, Road
from warroom.core.words import listed


@dataclass(frozen=True)
class Route:
    days: Decimal
    stops: tuple[Place, ...]  # on the way, without either end

    def __str__(self) -> str:
        length = f"{self.days.normalize():f} day{'' if self.days == 1 else 's'}"
        return f"{length}, by way of {listed(self.stops)}" if self.stops else f"{length}, direct"


def routes_of(force: Force) -> dict[Place, Route]:
    """To everywhere that it can reach: by sea lanes for a fleet, and by roads for any other."""
    if force.place is None:
        return {}
    ways: defaultdict[Place, list[tuple[Place, Decimal]]] = defaultdict(list)
    for road in Road.objects.filter(by_sea=force.is_fleet).select_related("start", "end"):
        ways[road.start].append((road.end, road.days))
        ways[road.end].append((road.start, road.days))

    found: dict[Place, Route] = {}
    # The ids break ties, so that places are never compared.
    waiting: list[tuple[Decimal, list[int], list[Place]]] = [(Decimal(0), [], [force.place])]
    while waiting:
        days, ids, path = heapq.heappop(waiting)
        if path[-1] in found:
            continue
        found[path[-1]] = Route(days, tuple(path[1:-1]))
        for place, more in ways[path[-1]]:
            if place not in found:
                heapq.heappush(waiting, (days + more, [*ids, place.pk], [*path, place]))
    del found[force.place]
    return found
