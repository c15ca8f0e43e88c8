"""Places' positions and the roads, in memory. Changes to them are written in bulk."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.db.models import Model

from ledgers.cartography.frames import Frame, Spot
from ledgers.models import Map, Place, Road
from ledgers.selectors.map.scale import Scale

_BATCH = 500


class Charting:
    """A new place has no id yet, so all goes by places' keys."""

    def __init__(self, places: dict[str, Place]) -> None:
        self.map = Map.load()
        self._places = places
        self._roads: defaultdict[str, dict[tuple[str, bool], Road]] = defaultdict(dict)
        self._edited_places: dict[str, Place] = {}
        self._edited_roads: dict[int, Road] = {}
        self._is_map_edited = False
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
        road = Road(start=start, end=end, by_sea=by_sea, days=days, bends=[*map(list, bends)])
        self._hold(road)
        self.edited(road)
        return road

    def move(self, place: Place, spot: Spot) -> None:
        place.across, place.down = spot
        self.edited(place)
        for road in self._roads[place.key].values():
            if road.bends:
                road.bends = []
                self.edited(road)

    def reframe(self, frame: Frame) -> None:
        """Places and bends keep their X and Y."""
        before, self.map.frame = self.map.frame, frame
        self.edited(self.map)
        for place in self._places.values():
            if place.spot:
                place.across, place.down = frame.spot(*before.xy(place.spot))
                self.edited(place)
            for road in self._roads[place.key].values():
                if road.bends and road.start is place:
                    road.bends = [[*frame.spot(*before.xy(it))] for it in road.bends]
                    self.edited(road)

    def edited(self, row: Map | Place | Road) -> None:
        if isinstance(row, Map):
            self._is_map_edited = True
        elif isinstance(row, Road):
            self._edited_roads[id(row)] = row
        elif row.pk:
            self._edited_places[row.key] = row

    def flush(self) -> None:
        """After the new places have been saved."""
        if self._is_map_edited:
            self.map.save()
        _update(self._edited_places.values(), "region", "terrain", "ground", "across", "down")
        _update((it for it in self._edited_roads.values() if it.pk), "days", "bends")
        new = [it for it in self._edited_roads.values() if not it.pk]
        for road in new:
            if road.start.pk > road.end.pk:
                road.start, road.end, road.bends = road.end, road.start, road.bends[::-1]
        Road.objects.bulk_create(new, batch_size=_BATCH)

    def _hold(self, road: Road) -> None:
        self._roads[road.start.key][road.end.key, road.by_sea] = road
        self._roads[road.end.key][road.start.key, road.by_sea] = road


def way_called(start: Place, end: Place, *, by_sea: bool) -> str:
    return str(Road(start=start, end=end, by_sea=by_sea)).removeprefix("the ")


def _update(rows: Iterable[Model], *fields: str) -> None:
    """As `bulk_update`, whose CASE for each row is slow to build."""
    if listed := list[Any](rows):
        type(listed[0]).objects.bulk_create(
            listed, _BATCH, update_conflicts=True, unique_fields=["id"], update_fields=fields
        )
