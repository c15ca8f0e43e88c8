"""Shares the ground out among regions."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ledgers.cartography.land import Area
from ledgers.cartography.noise import crumpled, uncrumple
from ledgers.cartography.plane import Floats, Plane, Shapes, cells, marks, polygons

_MOST_POINTS = 9_000
_HAIR = 1e-6


def divide(
    ground: BaseGeometry, points: Floats, regions: Sequence[int], plane: Plane
) -> dict[int, Area]:
    """Each region has the ground nearest to its points, with borders that wander."""
    nearest, region_of = cells(uncrumple(points), plane), np.array(regions)
    ids = sorted(set(regions))
    claims = [shapely.union_all(nearest[region_of == it]) for it in ids]
    islands = np.array(polygons(ground), dtype=object)
    shapely.prepare(islands)
    tree = shapely.STRtree(islands)
    pieces, owners = [], []
    for pk, claim in zip(ids, crumpled(claims, plane, _MOST_POINTS), strict=True):
        for part in polygons(claim):
            for island in islands[tree.query(part)]:
                pieces += (own := polygons(part if island.contains(part) else part & island))
                owners += [pk] * len(own)
    owned = defaultdict(list)
    for piece, heir in zip(pieces, _heirs(np.array(pieces, dtype=object), points), strict=True):
        owned[owners[heir]].append(piece)
    return {pk: plane.area(shapely.union_all(it, grid_size=_HAIR)) for pk, it in owned.items()}


def _heirs(pieces: Shapes, points: Floats) -> list[int]:
    """A scrap with no point on it, as across a bay, goes with the piece that it borders most."""
    tree, heirs = shapely.STRtree(pieces), np.arange(len(pieces))
    settled, _ = shapely.STRtree(marks(points)).query(pieces, "intersects")
    areas = shapely.area(pieces).tolist()
    for scrap in sorted(set(heirs.tolist()) - set(settled.tolist()), key=areas.__getitem__):
        rim = pieces[scrap].buffer(_HAIR, quad_segs=1)
        beside = [it for it in tree.query(rim, "intersects") if heirs[it] != heirs[scrap]]
        if beside:
            heirs[heirs == heirs[scrap]] = heirs[
                max(beside, key=lambda it: (pieces[it] & rim).area)
            ]
    return list(heirs)
