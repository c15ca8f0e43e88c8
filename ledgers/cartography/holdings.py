"""The ground that the map tints in the colour of each castle's holder."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ledgers.cartography.frames import Frame
from ledgers.cartography.land import Area, Land
from ledgers.cartography.noise import crumpled, uncrumple
from ledgers.cartography.plane import Floats, Plane, Shapes, cells, elbow_room, marks, polygons
from ledgers.cartography.sites import Site

_MOST_POINTS = 17_000
_NEAR = 0.01  # a port may stand this far off its own shore
_PATCH = 0.045
_SLIVER = 0.0002


def holdings(sites: Sequence[Site], land: Land | None, frame: Frame) -> dict[int, Area]:
    """By the id of each site with a castle. Of two on one spot, the later may have nothing."""
    castles = sorted((it for it in sites if it.has_castle and it.spot), key=lambda it: it.id)
    if not castles:
        return {}
    plane = Plane.of(frame)
    points = plane.points(it.spot for it in castles)
    if land is None:
        held = _patches(points, plane)
    else:
        held = _on_land(castles, points, land, {it.region for it in sites}, plane)
    return {it.id: plane.area(shape) for it, shape in zip(castles, _thinned(held), strict=True)}


def _patches(points: Floats, plane: Plane) -> Shapes:
    radii = np.clip(elbow_room(points, 1) * 0.55, _PATCH / 5, _PATCH)
    discs = shapely.buffer(marks(points), radii, quad_segs=8)
    return shapely.intersection(shapely.intersection(discs, cells(points, plane)), plane.box)


def _on_land(
    castles: list[Site], points: Floats, land: Land, regions: set[int], plane: Plane
) -> Shapes:
    islands = np.array(polygons(plane.shape(land.ground)), dtype=object)
    shapely.prepare(islands)
    areas = {pk: plane.shape(area) for pk, area in land.regions.items() if pk in regions}
    keeps = marks(points)
    island_of = _islands_under(keeps, islands)
    # Castles share out what their region has of their island. With no area, they share the rest.
    rivals: dict[tuple[int, int | None], list[int]] = defaultdict(list)
    for at, island in island_of.items():
        rivals[island, castles[at].region if castles[at].region in areas else None].append(at)
    claimed = shapely.union_all([*areas.values()] if any(it is None for _, it in rivals) else [])
    shares, limits = np.full((2, len(castles)), shapely.Polygon(), dtype=object)
    flat, has_rivals = uncrumple(points), np.zeros(len(castles), dtype=bool)
    for (island, region), group in rivals.items():
        whole = islands[island]
        limit = _unclaimed(whole, claimed) if region is None else _within(areas[region], whole)
        shapely.prepare(limit)
        members = np.array(group)[shapely.dwithin(limit, keeps[group], _NEAR)]
        limits[members] = limit
        if len(members) > 1:
            has_rivals[members] = True
            surroundings = limit.envelope.buffer(0.04, join_style="mitre")
            shares[members] = shapely.intersection(cells(flat[members], plane), surroundings)
    held: Shapes = limits.copy()
    shares = crumpled(shares[has_rivals], plane, 25_000)
    held[has_rivals] = [_within(*it) for it in zip(shares, limits[has_rivals], strict=True)]
    # A castle outside its region's area has a patch where it stands, at its neighbours' cost.
    if len(strays := np.flatnonzero(shapely.is_empty(limits))):
        patches, neighbours = _patches(points, plane), shapely.STRtree(held.copy())
        for at in strays.tolist():
            patch = _within(patches[at], islands[island_of[at]]) if at in island_of else patches[at]
            near = neighbours.query(patch)
            held[near], held[at] = shapely.difference(held[near], patch), patch
    return held


def _unclaimed(island: BaseGeometry, claimed: BaseGeometry) -> BaseGeometry:
    """Without the slivers that rounding leaves along shores and borders."""
    parts = polygons(island - claimed)
    return shapely.MultiPolygon([it for it in parts if it.area > it.length * _SLIVER])


def _islands_under(keeps: Shapes, islands: Shapes) -> dict[int, int]:
    island, mark = shapely.STRtree(keeps).query(islands, "intersects")
    found = dict(zip(mark.tolist(), island.tolist(), strict=True))
    afloat = np.setdiff1d(np.arange(len(keeps)), mark)
    mark, island = shapely.STRtree(islands).query_nearest(keeps[afloat], _NEAR, all_matches=False)
    return found | dict(zip(afloat[mark].tolist(), island.tolist(), strict=True))


def _within(shape: BaseGeometry, limit: BaseGeometry) -> BaseGeometry:
    return shape if limit.contains(shape) else shapely.MultiPolygon(polygons(shape & limit))


def _thinned(shapes: Shapes) -> Shapes:
    """With as much detail as the page can afford."""
    for tolerance in 0.0001 * 1.6 ** np.arange(10):
        plain = shapely.simplify(shapes, tolerance)
        if shapely.get_num_coordinates(plain).sum() <= _MOST_POINTS:
            break
    return plain
