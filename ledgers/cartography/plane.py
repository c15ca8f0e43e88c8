"""The map in true proportions, where its geometry is done."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from ledgers.cartography.frames import Frame, Line, Spot
from ledgers.cartography.land import Area

Floats = NDArray[np.float64]  # as points, a row of x and y for each
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]
Shapes = NDArray[np.object_]

_MOST_OBLONG = 25  # a thinner frame is worked as this, and squeezed


@dataclass(frozen=True)
class Plane:
    """It has an area of 1, so that a length means as much in any frame."""

    width: float
    height: float

    @classmethod
    def of(cls, frame: Frame) -> "Plane":
        width = sqrt(min(max(frame.width / frame.height, 1 / _MOST_OBLONG), _MOST_OBLONG))
        return cls(width, 1 / width)

    @property
    def size(self) -> Floats:
        return np.array([self.width, self.height])

    @property
    def box(self) -> shapely.Polygon:
        return shapely.box(0, 0, self.width, self.height)

    def points(self, spots: Iterable[Spot | None]) -> Floats:
        """A missing spot is not a number."""
        rows = [it or (np.nan, np.nan) for it in spots]
        return np.asarray(np.reshape(rows, (-1, 2)) * self.size / 100)

    def spots(self, points: Floats) -> Line:
        rows = (points * 100 / self.size).clip(0, 100).round(3).tolist()
        return tuple((across, down) for across, down in rows)

    def shape(self, area: Area) -> BaseGeometry:
        rings = [shapely.Polygon(self.points(it)) for it in area if len(it) > 2]
        # Mending by linework fills even-odd, whichever ring lies inside which.
        return shapely.MultiPolygon(polygons(shapely.make_valid(shapely.MultiPolygon(rings))))

    def area(self, shape: BaseGeometry) -> Area:
        rings = shapely.get_rings(polygons(shape)) if shape.area else ()
        return tuple(self.spots(shapely.get_coordinates(it)[:-1]) for it in rings)


def polygons(shape: BaseGeometry) -> list[shapely.Polygon]:
    """Without the stray lines and points that cutting leaves."""
    if isinstance(shape, shapely.Polygon):
        return [] if shape.is_empty else [shape]
    return [it for part in getattr(shape, "geoms", ()) for it in polygons(part)]


def marks(points: Floats) -> Shapes:
    return np.asarray(shapely.points(points))


def lengths(vectors: Floats) -> Floats:
    found: Floats = np.sqrt(vectors[..., 0] ** 2 + vectors[..., 1] ** 2)
    return found


def distances(points: Floats, others: Floats) -> Floats:
    """A row for each point, and a column for each of the others."""
    across, down = (points[:, None, axis] - others[:, axis] for axis in (0, 1))
    found: Floats = np.sqrt(across * across + down * down)
    return found


def elbow_room(points: Floats, most: float) -> Floats:
    """How far each point is from its few nearest neighbours."""
    room = [np.empty(0)]
    for at in range(0, len(points), 200):  # in blocks, to spare the memory
        apart = np.minimum(distances(points[at : at + 200], points), most)
        apart = np.pad(apart, ((0, 0), (0, 4)), constant_values=most)
        room.append(np.partition(apart, 4)[:, :5].sum(axis=1) / 4)
    return np.concatenate(room)


def cells(points: Floats, plane: Plane) -> Shapes:
    """What lies nearest to each point, to well past the edges. On one spot, the first has it."""
    distinct, first = np.unique(points.round(6), axis=0, return_index=True)
    found = np.full(len(points), shapely.Polygon(), dtype=object)
    # Far corners close every cell, even of one point or of a row of them.
    far = 4 * plane.size.max() * np.array([(-1, -1.1), (1.2, -1), (1, 1.3), (-1.4, 1)])
    # Points on an exact grid or circle can give cells that overlap.
    shaken = distinct + np.random.default_rng(0).uniform(-1e-7, 1e-7, distinct.shape)
    diagram = shapely.voronoi_polygons(shapely.MultiPoint(np.vstack([shaken, far])), ordered=True)
    found[first] = shapely.get_parts(diagram)[: len(first)]
    return found
