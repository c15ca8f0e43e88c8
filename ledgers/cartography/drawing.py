"""Land drawn round the places, for a realm with no picture."""

from collections.abc import Sequence
from math import dist

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ledgers.cartography.borders import divide
from ledgers.cartography.coasts import PIXEL, Stencil, distance_to, read, shore_between
from ledgers.cartography.frames import Frame
from ledgers.cartography.land import Land
from ledgers.cartography.noise import crumpled, scatter, uncrumple
from ledgers.cartography.plane import (
    Flags,
    Floats,
    Plane,
    cells,
    elbow_room,
    lengths,
    marks,
    polygons,
)
from ledgers.cartography.scenery import mountains_and_woods
from ledgers.cartography.sites import MAINLAND, Site, Way, landmasses

_MOST_ROOM = 0.2


def draw_land(sites: Sequence[Site], ways: Sequence[Way], frame: Frame) -> Land:
    """Every site must have a spot."""
    plane, sites = Plane.of(frame), sorted(sites, key=lambda it: it.id)
    ashore = [it for it in sites if it.terrain != "sea"]
    if not ashore:
        return Land(ground=())
    survey = _Survey(sites, ways, plane)
    ground = survey.ground()
    regions = divide(ground, survey.towns, [it.region for it in ashore], plane)
    mountains, woods = mountains_and_woods(ground, survey.to_settled, plane)
    return Land(
        ground=plane.area(ground),
        regions=regions,
        mountains=plane.spots(mountains),
        woods=plane.spots(woods),
    )


class _Survey:
    """What the places and roads say must be land, and what must be water."""

    def __init__(self, sites: Sequence[Site], ways: Sequence[Way], plane: Plane) -> None:
        ashore = [it for it in sites if it.terrain != "sea"]
        spots, landmass = {it.id: it.spot for it in sites}, landmasses(sites, ways)
        self.plane = plane
        self.towns = plane.points(it.spot for it in ashore)
        self.seas = plane.points(it.spot for it in sites if it.terrain == "sea")
        self.is_port = np.array([it.terrain == "coast" for it in ashore])
        self.room = np.maximum(elbow_room(self.towns, _MOST_ROOM), 0.02)
        self.room_of = dict(zip((it.id for it in ashore), self.room.tolist(), strict=True))
        self.landmass = landmass
        self.town_landmass = np.array([landmass[it.id] for it in ashore])
        courses = {
            it: plane.points((spots[it.start], *it.bends, spots[it.end]))
            for it in ways
            if it.start in spots and it.end in spots
        }
        courses = {it: line for it, line in courses.items() if np.ptp(line, axis=0).max() > 1e-9}
        self.lanes = [line for it, line in courses.items() if it.by_sea]
        self.roads = {
            it: line
            for it, line in courses.items()
            if not it.by_sea and it.start in landmass and it.end in landmass
        }
        settled = Stencil(plane).discs(self.towns, 0)
        for line in self.roads.values():
            settled.line(line)
        self.to_settled = distance_to(settled.mask)
        self.necks = self._necks()
        for line in self.necks:
            settled.line(line)
        self.to_land = distance_to(settled.mask)

    def _necks(self) -> Floats:
        """Lines between neighbours on the mainland, which hold it together where no road does."""
        towns = self.towns[self.town_landmass == MAINLAND]
        edges = shapely.delaunay_triangles(shapely.MultiPoint(towns), 1e-6, only_edges=True)
        ends = shapely.get_coordinates(edges).reshape(-1, 2, 2)
        lines, spans = shapely.get_parts(edges), lengths(ends[:, 0] - ends[:, 1])
        middles = marks(ends.mean(axis=1))
        # Two are neighbours if no third place, and no sea lane, comes between them.
        between = shapely.STRtree(marks(np.vstack([self.towns, self.seas])))
        is_neck = spans < 2.2 * _MOST_ROOM
        is_neck[between.query(middles, "dwithin", spans * 0.499)[0]] = False
        lanes = shapely.STRtree([shapely.LineString(it) for it in self.lanes])
        is_neck[lanes.query(middles, "dwithin", spans * 0.3)[0]] = False
        is_neck[lanes.query(lines, "crosses")[0]] = False
        return np.asarray(ends[is_neck])

    def ground(self) -> BaseGeometry:
        margins = self.room * np.where(self.is_port, 0.06, 0.15)
        land = Stencil(self.plane).discs(self.towns, margins).mask | (self.to_land < 2 * PIXEL)
        water = self._ocean() | self._straits() | self._shipping()
        water |= self._bays(distance_to(water))
        return self._mended(shore_between(land, water, self.plane))

    def _ocean(self) -> Flags:
        radii = self.room * np.where(self.is_port, 0.45, 1)
        reach = Stencil(self.plane).discs(self.towns, radii * 0.9)
        for lobe in range(3):  # or a lone place would have a round island
            aside = scatter(list(self.room_of), seed=lobe) * radii[:, None]
            reach.discs(self.towns + aside * 0.8, radii * 0.6)
        for line in self.necks:
            reach.line(line, 1.3 * min(dist(*line), 1.3 * _MOST_ROOM))
        for way, line in self.roads.items():
            reach.line(line, 1.3 * min(self.room_of[way.start], self.room_of[way.end]))
        ocean = ~reach.mask
        ocean[:3] = ocean[-3:] = ocean[:, :3] = ocean[:, -3:] = True
        return ocean

    def _straits(self) -> Flags:
        """Half way between each island and all other land."""
        straits = Stencil(self.plane)
        if len(set(self.town_landmass)) == 1:
            return straits.mask
        lines = np.array([shapely.LineString(it) for it in self.roads.values()], dtype=object)
        along, road = shapely.get_coordinates(shapely.segmentize(lines, 0.02), return_index=True)
        _, few = np.unique(np.rint(along * 60) @ (1, 1_000), return_index=True)
        starts = np.array([self.landmass[it.start] for it in self.roads], dtype=int)
        owners = np.concatenate([self.town_landmass, starts[road[few]]])
        nearest = cells(uncrumple(np.vstack([self.towns, along[few]])), self.plane)
        islands = [shapely.union_all(nearest[owners == it]) for it in set(owners) - {MAINLAND}]
        for island in crumpled(islands, self.plane, 20_000):
            for ring in shapely.get_rings(shapely.get_parts(island)):
                straits.line(shapely.get_coordinates(ring), 2 * PIXEL)
        return straits.mask

    def _shipping(self) -> Flags:
        """Sea places, and the lanes that water can follow without cutting a road."""
        water = Stencil(self.plane).discs(self.seas, read(self.to_land, self.seas) * 0.45)
        for lane in map(shapely.LineString, self.lanes):
            points = shapely.get_coordinates(lane.segmentize(PIXEL))
            clear = read(self.to_land, points)
            if len(clear) > 12 and clear[6:-6].min() > PIXEL:
                water.line(points[5:-5])
        return water.mask

    def _bays(self, to_water: Floats) -> Flags:
        """Brings the sea to each port by the shortest way that passes no place or road."""
        turns = np.linspace(0, 2 * np.pi, 24, endpoint=False)
        headings, steps = np.stack([np.cos(turns), np.sin(turns)], -1), np.linspace(0.25, 2, 15)
        ports, room = self.towns[self.is_port], self.room[self.is_port]
        out = room[:, None, None] * steps  # by port, heading and step
        rays = ports[:, None, None] + out[..., None] * headings[:, None]
        clear = read(self.to_land, rays)
        is_open = clear > np.minimum(out * 0.5, room[:, None, None] * 0.35)
        arrives = np.logical_and.accumulate(is_open, axis=2) & (read(to_water, rays) < out * 0.1)
        cost = np.where(arrives, out - 0.5 * clear, np.inf)
        bays = Stencil(self.plane)
        is_landlocked = read(to_water, ports) > 0.25 * room
        for port in np.flatnonzero(arrives.any(axis=(1, 2)) & is_landlocked):
            heading, last = np.unravel_index(cost[port].argmin(), cost[port].shape)
            centres = rays[port, heading, : last + 1]
            bays.discs(centres, clear[port, heading, : last + 1] * 0.35).line(centres[[0, -1]])
        return bays.mask

    def _mended(self, ground: BaseGeometry) -> BaseGeometry:
        """Puts right what lies too close together for the stencil to tell apart."""
        dry = np.array([*marks(self.towns), *map(shapely.LineString, self.roads.values())])
        shapely.prepare(ground)
        if len(sunk := dry[~shapely.covers(ground, dry)]):
            ground = shapely.union_all([ground, *shapely.buffer(sunk, PIXEL, quad_segs=2)])
        seas = marks(self.seas[shapely.intersects_xy(ground, self.seas)])
        if len(seas):
            _, apart = shapely.STRtree(dry).query_nearest(
                seas, return_distance=True, all_matches=False
            )
            pools = shapely.buffer(seas, np.minimum(apart * 0.7, 2 * PIXEL), quad_segs=2)
            ground -= shapely.union_all(pools)
        return shapely.MultiPolygon(polygons(ground & self.plane.box))
