"""Places' positions and the roads, in memory."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property

from ledgers.cartography.frames import Frame, Spot
from ledgers.models import Map, Place, Road
from ledgers.selectors.map.scale import Scale
from ledgers.sheets.pending import Pending


class Charting:
    def __init__(self, places: dict[str, Place], pending: Pending) -> None:
        self.map = Map.load()
        self._places, self._pending = places, pending
        self._roads: defaultdict[str, dict[tuple[str, bool], Road]] = defaultdict(dict)
        pending.watch(Map.objects.all())
        pending.watch(Road.objects.all())
        by_id = {it.pk: it for it in places.values()}
        for road in Road.objects.all():
            road.start, road.end = by_id[road.start_id], by_id[road.end_id]
            self._hold(road)

    @cached_property
    def scale(self) -> Scale:
        return Scale.load()

    def road(self, start: Place, end: Place, *, by_sea: bool) -> Road | None:
        return self._roads[start.key].get((end.key, by_sea))

    def join(
        self, start: Place, end: Place, days: Decimal, *, by_sea: bool, bends: Iterable[Spot] = ()
    ) -> Road:
        line = [*map(list, bends)]
        if start.pk > end.pk:
            start, end, line = end, start, line[::-1]
        road = self._pending.add(Road(start=start, end=end, by_sea=by_sea, days=days, bends=line))
        self._hold(road)
        return road

    def move(self, place: Place, spot: Spot) -> None:
        self._pending.edit(place, across=spot[0], down=spot[1])
        for road in self._roads[place.key].values():
            if road.bends:
                self._pending.edit(road, bends=[])

    def reframe(self, frame: Frame) -> None:
        """Places and bends keep their X and Y."""
        before, self.map.frame = self.map.frame, frame
        self._pending.later(self.map.save)
        for place in self._places.values():
            if place.spot:
                across, down = frame.spot(*before.xy(place.spot))
                self._pending.edit(place, across=across, down=down)
            for road in self._roads[place.key].values():
                if road.bends and road.start is place:
                    bends = [[*frame.spot(*before.xy(it))] for it in road.bends]
                    self._pending.edit(road, bends=bends)

    def _hold(self, road: Road) -> None:
        self._roads[road.start.key][road.end.key, road.by_sea] = road
        self._roads[road.end.key][road.start.key, road.by_sea] = road


def way_called(start: Place, end: Place, *, by_sea: bool) -> str:
    return str(Road(start=start, end=end, by_sea=by_sea)).removeprefix("the ")
