"""What every reader sees alike: the land, the places and the ways between them."""

import json
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from ledgers.cartography.drawing import draw_land
from ledgers.cartography.frames import Frame, Spot
from ledgers.cartography.holdings import holdings
from ledgers.cartography.land import Area, Land
from ledgers.cartography.layout import lay_out
from ledgers.cartography.sites import Site, Way
from ledgers.models import Map, Place, Road


@dataclass(frozen=True)
class Drawing:
    land: Land | None  # None under a picture
    holdings: dict[int, Area]  # by the place of the castle


@dataclass(frozen=True)
class Geography:
    chart: Map
    names: dict[int, str]  # of every place
    unplaced: list[int]  # the places that staff have given no spot
    sites: dict[int, Site]  # those that are drawn
    ways: dict[int, Way]  # by the road's id

    @classmethod
    def load(cls) -> Self:
        """The site finds spots for unplaced places, but not on a picture, where they would lie."""
        chart, names, sites = Map.load(), {}, []
        columns = "pk", "name", "region", "region__name", "terrain", "across", "down", "castle"
        for row in Place.objects.order_by("pk").values_list(*columns):
            pk, names[pk], region, region_name, terrain, across, down, castle = row
            spot = None if across is None or down is None else (across, down)
            sites.append(Site(pk, region, region_name, terrain, spot, castle is not None))
        roads = Road.objects.values_list("pk", "start", "end", "by_sea", "days", "bends")
        ways = {
            pk: Way(start, end, by_sea, float(days), tuple(map(tuple, bends)))
            for pk, start, end, by_sea, days, bends in roads
        }
        unplaced = [it.id for it in sites if it.spot is None]
        if unplaced and not chart.picture:
            spots = _laid_out(tuple(sites), tuple(ways.values()), chart.frame)
            sites = [replace(it, spot=spots[it.id]) for it in sites]
        drawn = {it.id: it for it in sites if it.spot}
        ways = {pk: it for pk, it in ways.items() if it.start in drawn and it.end in drawn}
        return cls(chart, names, unplaced, drawn, ways)

    def spot_of(self, place: Place) -> Spot | None:
        return self.sites[place.pk].spot if place.pk in self.sites else None

    @property
    def drawing(self) -> Drawing:
        sites, frame = tuple(self.sites.values()), self.chart.frame
        if self.chart.picture:
            return _over_a_picture(sites, frame)
        if self.chart.land_data:
            return _over_land(sites, json.dumps(self.chart.land_data), frame)
        return _from_nothing(sites, tuple(self.ways.values()), frame)


# These take seconds in a large realm, and what they read seldom changes.

_laid_out = lru_cache(maxsize=1)(lay_out)


@lru_cache(maxsize=1)
def _over_a_picture(sites: tuple[Site, ...], frame: Frame) -> Drawing:
    return Drawing(None, holdings(sites, None, frame))


@lru_cache(maxsize=1)
def _over_land(sites: tuple[Site, ...], land_json: str, frame: Frame) -> Drawing:
    land = Land.model_validate_json(land_json)
    return Drawing(land, holdings(sites, land, frame))


@lru_cache(maxsize=1)
def _from_nothing(sites: tuple[Site, ...], ways: tuple[Way, ...], frame: Frame) -> Drawing:
    land = draw_land(sites, ways, frame)
    return Drawing(land, holdings(sites, land, frame))
