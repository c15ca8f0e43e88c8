"""The quickest way from place to place."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from ledgers.models import Force, Place, Road
from warroom.core.errors import Refusal
from warroom.core.words import listed

MAX_PLACES = 10  # to go by, and as many to avoid

Roads = dict[int, list[tuple[int, Decimal]]]  # by the ids of places
Way = tuple[int, ...]  # the places that it reaches
Reached = tuple[Decimal, Way]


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
    places, steps = Place.objects.in_bulk(), dict[int, tuple[tuple[Place, Decimal], ...]]()
    for days, way in _quickest_from(force.place, _roads_for(force)):
        steps[way[-1]] = (*(steps[way[-2]] if way[1:] else ()), (places[way[-1]], days))
    return {places[pk]: Route(it) for pk, it in steps.items()}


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
        if leg := _leg(start, end, roads, avoid):
            steps = ((place, route.days + days) for place, days in leg.steps)
            route = Route((*route.steps, *steps), tuple(avoid))
        elif via or avoid:
            is_barred = _leg(start, end, roads) is not None
            way = f"No {'sea lane' if force.is_fleet else 'road'} leads from {start} to {end}"
            message = f"{way} that avoids {listed(avoid)}." if is_barred else f"{way}."
            raise Refusal("no_route", message, field="avoid" if is_barred or not via else "via")
        else:
            return None
    return route


def _roads_for(force: Force) -> Roads:
    roads: Roads = defaultdict(list)
    mapped = Road.objects.filter(by_sea=force.is_fleet).order_by()
    for start, end, days in mapped.values_list("start", "end", "days"):
        roads[start].append((end, days))
        roads[end].append((start, days))
    return roads


def _quickest_from(start: Place, roads: Roads, avoid: Collection[Place] = ()) -> Iterator[Reached]:
    """The nearest first, and without the start. It searches only as far as it is read."""
    closed = {it.pk for it in avoid}
    # The ids break ties.
    waiting: list[tuple[Decimal, Way]] = [(Decimal(0), ())]
    while waiting:
        days, way = heapq.heappop(waiting)
        if (here := way[-1] if way else start.pk) in closed:
            continue
        closed.add(here)
        if way:
            yield days, way
        for place, more in roads[here]:
            if place not in closed:
                heapq.heappush(waiting, (days + more, (*way, place)))


def _leg(start: Place, end: Place, roads: Roads, avoid: Collection[Place] = ()) -> Route | None:
    if start == end:
        return Route(())
    days_to = {}
    for days, way in _quickest_from(start, roads, avoid):
        days_to[way[-1]] = days
        if way[-1] == end.pk:
            places = Place.objects.in_bulk(way)
            return Route(tuple((places[it], days_to[it]) for it in way))
    return None
