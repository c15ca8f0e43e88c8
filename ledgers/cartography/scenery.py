"""Where mountains and woods stand."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ledgers.cartography.coasts import read
from ledgers.cartography.noise import noise, scatter
from ledgers.cartography.plane import Floats, Plane, marks

PEAKS_APART, TREES_APART = 0.021, 0.0135


def lattice(plane: Plane, pitch: float) -> Floats:
    """Uneven rows, from north to south so that the nearer is drawn on top."""
    x, y = np.meshgrid(*(np.arange(0, it, pitch) for it in plane.size))
    x[::2] += pitch / 2
    points = np.stack([x.ravel(), y.ravel()], -1)
    points += scatter(np.arange(len(points))) * pitch * 0.25
    return points[points[:, 1].argsort()]


def mountains_and_woods(
    ground: BaseGeometry, to_settled: Floats, plane: Plane
) -> tuple[Floats, Floats]:
    """Clear of the shore, and of places and roads: `to_settled` pictures how far those are."""
    shore = ground.boundary
    shapely.prepare(shore)

    def clear(points: Floats) -> Floats:
        points = points[shapely.contains_xy(ground, points) & (read(to_settled, points) > 0.018)]
        return points[~shapely.dwithin(shore, marks(points), 0.013)]

    peaks, trees = lattice(plane, PEAKS_APART), lattice(plane, TREES_APART)
    is_wooded = noise(trees, 0.1, seed=6) + 0.3 * noise(trees, 0.03, seed=7) > 0.5
    return clear(peaks[_lowness(peaks) < 1]), clear(trees[is_wooded & (_lowness(trees) > 1.8)])


def _lowness(points: Floats) -> Floats:
    """Under 1 in a range. Ranges follow the lines where one noise is zero, broken by another."""
    off_the_ridge = abs(noise(points, 0.2, seed=4)) / 0.14
    return np.maximum(off_the_ridge, 0.5 - 5 * noise(points, 0.25, seed=5))
