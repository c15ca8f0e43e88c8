"""The quickest way from place to place."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from ledgers.models import Force, Place, Road
from warroom.core.errors import Refusal
from warroom.core.words import listed

MAX_PLACES = 10  # to go by, and as many to avoid

Roads = dict[Place, list[tuple[Place, Decimal]]]


@dataclass(frozen=True)
class Route:
    steps: tuple[tuple[Place, Decimal], ...]  # each place that it reaches, and after how many days
    avoids: tuple[Place, ...] = ()

    @property
    def days(self) -> Decimal:
        return self.steps[-1][1] if self.steps else Decimal(0)

    @property
    def stops(self) -> list[tuple[Place, float]]:
        """On the way, without either end. Each has its share of the days."""
        return [(place, float(days / (self.days or 1))) for place, days in self.steps[:-1]]

    def __str__(self) -> str:
        length = f"{self.days.normalize():f} day{'' if self.days == 1 else 's'}"
        way = f"by way of {listed(place for place, _ in self.stops)}" if self.stops else "direct"
        return f"{length}, {way}" + (f", avoiding {listed(self.avoids)}" if self.avoids else "")


def routes_of(force: Force) -> dict[Place, Route]:
    """To everywhere that it can reach: by sea lanes for a fleet, and by roads for any other."""
    if force.place is None:
        return {}
    found = _quickest_from(force.place, _roads_for(force))
    del found[force.place]
    return found


def route_to(
    force: Force, destination: Place, via: Sequence[Place] = (), avoid: Sequence[Place] = ()
) -> Route | None:
    """The quickest that goes by `via`, in order. With none mapped, it refuses only such a wish."""
    if force.place in (None, destination):
        return None
    ends = [it for it in (force.place, *via, destination) if it]
    if both := next((it for it in avoid if it in ends), None):
        message = f"It cannot avoid {both}, as it starts there, ends there or is to go by it."
        raise Refusal("cannot_avoid", message, field="avoid")
    roads, route = _roads_for(force), Route(())
    for start, end in pairwise(ends):
        if leg := _quickest_from(start, roads, avoid).get(end):
            steps = ((place, route.days + days) for place, days in leg.steps)
            route = Route((*route.steps, *steps), tuple(avoid))
        elif via or avoid:
            is_barred = end in _quickest_from(start, roads)
            way = f"No {'sea lane' if force.is_fleet else 'road'} leads from {start} to {end}"
            message = f"{way} that avoids {listed(avoid)}." if is_barred else f"{way}."
            raise Refusal("no_route", message, field="avoid" if is_barred or not via else "via")
        else:
            return None
    return route


def _roads_for(force: Force) -> Roads:
    roads: Roads = defaultdict(list)
    for road in Road.objects.filter(by_sea=force.is_fleet).select_related("start", "end"):
        roads[road.start].append((road.end, road.days))
        roads[road.end].append((road.start, road.days))
    return roads


def _quickest_from(start: Place, roads: Roads, avoid: Collection[Place] = ()) -> dict[Place, Route]:
    found: dict[Place, Route] = {}
    # The ids break ties, so that places are never compared.
    waiting: list[tuple[Decimal, list[int], Place, Route]] = [(Decimal(0), [], start, Route(()))]
    while waiting:
        days, ids, here, route = heapq.heappop(waiting)
        if here in found:
            continue
        found[here] = route
        for place, more in roads[here]:
            if place not in found and place not in avoid:
                further = Route((*route.steps, (place, days + more)))
                heapq.heappush(waiting, (days + more, [*ids, place.pk], place, further))
    return found
