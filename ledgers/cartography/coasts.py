"""A natural shore between what must be land and what must be water."""

from math import ceil

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from ledgers.cartography.noise import noise
from ledgers.cartography.plane import Flags, Floats, Plane, polygons

PIXEL = 1 / 480
_BORDER = 4  # pixels beyond each edge
_FARTHEST = 110  # pixels; a longer distance counts as this
_WAVELENGTHS = (0.15, 0.07, 0.034, 0.017, 0.009, 0.005)
_SPECK = (2.5 * PIXEL) ** 2


class Stencil:
    """A coarse picture of the plane, to mark parts of it on."""

    def __init__(self, plane: Plane) -> None:
        width, height = (ceil(it / PIXEL) + 2 * _BORDER + 1 for it in plane.size)
        self._image = Image.new("1", (width, height))
        self._pen = ImageDraw.Draw(self._image)

    @property
    def mask(self) -> Flags:
        return np.array(self._image, dtype=bool)

    def discs(self, centres: Floats, radii: Floats | float) -> "Stencil":
        reach = np.broadcast_to(radii, len(centres)) / PIXEL
        for (x, y), radius in zip(_pixels(centres).tolist(), reach.round().tolist(), strict=True):
            self._pen.ellipse((x - radius, y - radius, x + radius, y + radius), fill=1)
            self._pen.point((x, y), fill=1)
        return self

    def line(self, points: Floats, width: float = 0) -> None:
        self._pen.line(_pixels(points).ravel().tolist(), 1, max(1, round(width / PIXEL)))

    def fill(self, outline: Floats) -> None:
        self._pen.polygon(_pixels(outline).ravel().tolist(), fill=1)


def _pixels(points: Floats) -> NDArray[np.int_]:
    return np.rint(points / PIXEL + _BORDER).astype(np.int_)


def read(picture: Floats, points: Floats) -> Floats:
    """Its value at each point, or at the nearest edge."""
    x, y = np.moveaxis(_pixels(points), -1, 0)
    found: Floats = picture[y.clip(0, picture.shape[0] - 1), x.clip(0, picture.shape[1] - 1)]
    return found


def distance_to(mask: Flags) -> Floats:
    """From each pixel to the nearest marked one: first down its column, then along its row."""
    rows = np.arange(len(mask))[:, None]
    above = rows - np.maximum.accumulate(np.where(mask, rows, -_FARTHEST))
    below = np.minimum.accumulate(np.where(mask, rows, len(mask) + _FARTHEST)[::-1])[::-1] - rows
    upright = np.minimum(np.minimum(above, below), _FARTHEST).astype(np.int16) ** 2
    squared = upright.copy()
    for by in range(1, min(_FARTHEST, mask.shape[1])):
        np.minimum(squared[:, by:], upright[:, :-by] + by * by, out=squared[:, by:])
        np.minimum(squared[:, :-by], upright[:, by:] + by * by, out=squared[:, :-by])
    found: Floats = np.sqrt(squared, dtype=float) * PIXEL
    return found


def shore_between(land: Flags, water: Flags, plane: Plane) -> BaseGeometry:
    """The ground. Its shore wanders about half way, the more widely the more room it has."""
    to_land, to_water = distance_to(land), distance_to(water & ~land)
    room = to_land + to_water
    x, y = ((np.arange(it) - _BORDER) * PIXEL for it in reversed(land.shape))
    between = (to_land > 0) & (to_water > 0)
    points, width = np.stack(np.meshgrid(x, y), -1)[between], room[between]
    ruggedness = 0.75 + 0.45 * noise(points, 0.23, seed=9)  # some coasts are beach, some crag
    sway = sum(
        noise(points, it, seed=3) * np.minimum(it**0.92 * ruggedness, width * 0.6)
        for it in _WAVELENGTHS
    )
    height = to_water - to_land
    height[between] += 0.85 * width * np.tanh(sway / width)
    contours = contourpy.contour_generator(x, y, height, fill_type="OuterOffset")
    found = []
    for outline, starts, *_ in zip(*contours.filled(1e-9, np.inf), strict=True):
        shell, *holes = np.split(np.asarray(outline), np.asarray(starts)[1:-1])
        lakes = [it for it in holes if shapely.Polygon(it).area > _SPECK]
        found.append(shapely.Polygon(shell, lakes))
    ground = shapely.MultiPolygon([it for it in found if it.area > _SPECK])
    ground_in_frame = simplified(ground, 5_000) & plane.box
    return shapely.MultiPolygon(polygons(ground_in_frame))


def simplified(shape: BaseGeometry, most_points: int) -> BaseGeometry:
    tolerance = PIXEL / 8
    while True:
        plain = shapely.simplify(shape, tolerance, preserve_topology=False)
        if shapely.get_num_coordinates(plain) <= most_points or tolerance > PIXEL:
            return shapely.make_valid(plain, method="structure", keep_collapsed=False)
        tolerance *= 2
