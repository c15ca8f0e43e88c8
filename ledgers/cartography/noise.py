"""Chance that depends only on where it is asked for, so that a drawing is the same each time."""

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from ledgers.cartography.plane import Floats, Plane, Shapes

_SIDE = 256
_TABLE = np.random.RandomState(19).uniform(-1, 1, (_SIDE, _SIDE))  # numpy keeps this stream fixed
_WAVELENGTHS = (0.11, 0.05, 0.023, 0.011)
_SWAY = 0.3  # of a wavelength; much more would fold the plane over


def scatter(keys: ArrayLike, seed: int = 0) -> Floats:
    """For each whole number, a point from -1 to 1 each way."""
    row, column = np.divmod(np.asarray(keys, dtype=np.int64), _SIDE)
    rows = (2 * row[:, None] + (0, 1) + 37 * seed) % _SIDE
    found: Floats = _TABLE[rows, column[:, None]]
    return found


def noise(points: Floats, wavelength: float, seed: int = 0) -> Floats:
    """Smooth hills and hollows, from -1 to 1."""
    turn = 0.5 + seed + 100 * wavelength  # or the table's rows and columns would show
    cos, sin = np.cos(turn) / wavelength, np.sin(turn) / wavelength
    x = points[..., 0] * cos - points[..., 1] * sin + 31.4 * seed
    y = points[..., 0] * sin + points[..., 1] * cos + 1 / wavelength
    left, top = np.floor(x).astype(int), np.floor(y).astype(int)
    across, down = (it * it * (3 - 2 * it) for it in (x - left, y - top))
    upper, lower = (
        _TABLE[row % _SIDE, left % _SIDE] * (1 - across)
        + _TABLE[row % _SIDE, (left + 1) % _SIDE] * across
        for row in (top, top + 1)
    )
    found: Floats = upper * (1 - down) + lower * down
    return found


def _sway(points: Floats, wavelength: float) -> Floats:
    return np.stack([noise(points, wavelength, it) for it in (1, 2)], -1) * wavelength * _SWAY


def crumple(points: Floats) -> Floats:
    """Moves the whole plane a little, so that straight lines wander but never cross."""
    for wavelength in _WAVELENGTHS:
        points = points + _sway(points, wavelength)
    return points


def uncrumple(points: Floats) -> Floats:
    """The points that `crumple` would bring here."""
    for wavelength in reversed(_WAVELENGTHS):
        guess = points
        for _ in range(12):
            guess = points - _sway(guess, wavelength)
        points = guess
    return points


def crumpled(shapes: Shapes | list[BaseGeometry], plane: Plane, most_points: int) -> Shapes:
    """Areas with wandering edges. Those that met along an edge still do."""
    around = plane.box.buffer(0.06, join_style="mitre")
    near = shapely.intersection(np.asarray(shapes, dtype=object), around)
    step = max(0.003, shapely.length(near).sum() / most_points)
    bent = shapely.transform(shapely.segmentize(near, step), crumple)
    return shapely.make_valid(bent, method="structure", keep_collapsed=False)
