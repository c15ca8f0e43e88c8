"""Where a generated realm's places lie, and which of them roads join."""

from collections.abc import Sequence

import numpy as np
import shapely

from ledgers.cartography.frames import Frame, Line, Spot
from ledgers.cartography.layout import lay_out
from ledgers.cartography.noise import scatter
from ledgers.cartography.plane import Plane, lengths
from ledgers.cartography.sites import Site


def spots(regions: Sequence[int], frame: Frame) -> tuple[Line, Line]:
    """Of a keep in each of these regions, and of the field beside it."""
    plane = Plane.of(frame)
    sites = [Site(at, region, "", "inland", None, True) for at, region in enumerate(regions)]
    homes = plane.points(lay_out(sites, (), frame).values())
    headings = scatter(range(len(sites)))
    aside = headings / lengths(headings)[:, None] * 0.16 / np.sqrt(len(sites))
    return plane.spots(homes + aside), plane.spots(homes - aside)


def neighbours(places: Sequence[Spot | None], frame: Frame) -> list[tuple[int, int]]:
    """Pairs of indices that join them all with no crossing: the Urquhart graph."""
    points = Plane.of(frame).points(places)
    index = {(x, y): at for at, (x, y) in enumerate(points.tolist())}
    sides, longest = set(), set()
    for triangle in shapely.get_parts(shapely.delaunay_triangles(shapely.MultiPoint(points))):
        one, two, three = sorted(index[it] for it in triangle.exterior.coords[:3])
        own = [(one, two), (one, three), (two, three)]
        sides.update(own)
        longest.add(max(own, key=lambda it: float(lengths(points[it[0]] - points[it[1]]))))
    return sorted(sides - longest)
