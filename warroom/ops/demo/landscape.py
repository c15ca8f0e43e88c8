"""Turns the atlas's few points into coasts, borders and winding ways."""

from functools import cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ledgers.cartography.borders import divide
from ledgers.cartography.coasts import Stencil, distance_to, shore_between
from ledgers.cartography.frames import Line
from ledgers.cartography.land import Land
from ledgers.cartography.noise import crumple, noise, uncrumple
from ledgers.cartography.plane import Floats, Plane, lengths, marks
from ledgers.cartography.scenery import PEAKS_APART, TREES_APART, lattice
from warroom.ops.demo import atlas

PLANE = Plane.of(atlas.FRAME)
_PLACES = {name: it for _, places in atlas.REGIONS.values() for name, it in places.items()}
_TOWNS = PLANE.points(spot for terrain, spot in _PLACES.values() if terrain != atlas.SEA)
_LEEWAY = 0.016  # how far the shore may wander from the atlas's


def bends(start: str, end: str, by_sea: bool) -> Line:
    return PLANE.spots(_course(start, end, by_sea)[1:-1])


def land(region_ids: dict[str, int]) -> Land:
    drawn = _land()
    ids = [region_ids[it] for it in atlas.REGIONS]
    return drawn.model_copy(update={"regions": {ids[at]: it for at, it in drawn.regions.items()}})


def _course(start: str, end: str, by_sea: bool) -> Floats:
    stops = PLANE.points((_PLACES[start][1], *atlas.DETOURS.get((start, end), ()), _PLACES[end][1]))
    return _curve(stops, 0.012) if by_sea else _winding(stops, 0.01)


def _courses(by_sea: bool) -> list[Floats]:
    return [_course(start, end, by_sea) for start, _, end in atlas.legs(by_sea)]


def _curve(stops: Floats, step: float) -> Floats:
    """A Catmull-Rom spline, which passes through every stop."""
    slopes, points = np.gradient(stops, axis=0), []
    for at, span in enumerate(np.diff(stops, axis=0)):
        share = np.linspace(0, 1, int(lengths(span) / step) + 1, endpoint=False)[:, None]
        bulge = (slopes[at] - span) * (1 - share) - (slopes[at + 1] - span) * share
        points.append(stops[at] + share * span + share * (1 - share) * bulge)
    return np.vstack([*points, stops[-1]])


def _winding(stops: Floats, step: float) -> Floats:
    return crumple(_curve(uncrumple(stops), step))


@cache
def _land() -> Land:
    """Its regions are numbered as the atlas lists them."""
    ground = _ground()
    claims = [
        (at, spot)
        for at, (name, (_, places)) in enumerate(atlas.REGIONS.items())
        for spot in (
            *(it for kind, it in places.values() if kind != atlas.SEA),
            *atlas.MARCHES[name],
        )
    ]
    owners, spots = zip(*claims, strict=True)
    courses = (shapely.LineString(_winding(PLANE.points(it), 0.003)) for it in atlas.RIVERS)
    rivers = [max(shapely.get_parts(it & ground), key=shapely.length) for it in courses]
    ways = [*rivers, *map(shapely.LineString, _courses(by_sea=False)), ground.boundary]
    room = ground - shapely.GeometryCollection(ways).buffer(0.011)
    room -= shapely.MultiPoint(_TOWNS).buffer(0.025)
    grids = lattice(PLANE, PEAKS_APART), lattice(PLANE, TREES_APART)
    peaks, trees = (it[shapely.contains_xy(room, it)] for it in grids)
    is_wooded = _from(atlas.FORESTS, trees) < 0.027 + 0.018 * noise(trees, 0.04)
    return Land(
        ground=PLANE.area(ground),
        regions=divide(ground, PLANE.points(spots), owners, PLANE),
        rivers=tuple(PLANE.spots(shapely.get_coordinates(it)) for it in rivers),
        mountains=PLANE.spots(peaks[_from(atlas.RANGES, peaks) < 0.021]),
        woods=PLANE.spots(trees[is_wooded & (_from(atlas.RANGES, trees) > 0.033)]),
    )


def _from(lines: list[Line], points: Floats) -> Floats:
    drawn = shapely.MultiLineString([PLANE.points(it) for it in lines])
    return shapely.distance(drawn, marks(points))


def _ground() -> BaseGeometry:
    outline, lakes, dry, wet = (Stencil(PLANE) for _ in range(4))
    for shore in map(PLANE.points, atlas.SHORES):
        outline.fill(shore)
        dry.discs(shore.mean(axis=0)[None], 0.003)  # or the smallest islands would drown
    for lake in map(PLANE.points, atlas.LAKES):
        lakes.fill(lake)
    for road in _courses(by_sea=False):
        dry.line(road, 0.008)
    for lane in _courses(by_sea=True):
        wet.line(lane, 0.008)
    cores = shapely.MultiPolygon([(PLANE.points(it),) for it in atlas.SHORES]).buffer(-0.018)
    for line in shapely.shortest_line(marks(_TOWNS), cores):
        dry.line(shapely.get_coordinates(line), 0.008)
    dry.discs(_TOWNS, 0.004)
    inside = outline.mask & ~lakes.mask
    land = dry.mask | (distance_to(~inside) > _LEEWAY)
    return shore_between(land, wet.mask | (distance_to(inside) > _LEEWAY), PLANE)
