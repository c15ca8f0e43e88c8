"""The coast, the borders, rivers, mountains and woods of a Full export, in its own X and Y."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise

import numpy as np
import shapely
from msgspec import Struct
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from ledgers.cartography.azgaar.export import Cell, Pack, Point
from ledgers.cartography.frames import Frame

Line = list[Point]

# Together these come to about 55 KB, compressed.
_MOST_OUTLINE_POINTS, _MOST_RIVER_POINTS, _MOST_OF_A_SIGN = 10_000, 2_000, 500
_FINEST, _COARSEST = 1 / 4000, 1 / 100  # of the map's longer side
_WATER = -1  # in place of a state
_MOUNTAIN_HEIGHT = 62
_WOODED_BIOMES = range(5, 10)


class Scenery(Struct):
    ground: list[Line]
    states: dict[int, list[Line]]
    rivers: list[Line]
    mountains: list[Point]
    woods: list[Point]


def read_scenery(pack: Pack, frame: Frame, state_of: Callable[[Cell], int]) -> Scenery | None:
    land = [it for it in pack.cells if it.is_land]
    if not (land and pack.vertices):
        return None
    page, side = shapely.box(0, 0, frame.width, frame.height), max(frame.width, frame.height)
    borders, tolerance = _borders(pack, land, state_of), side * _FINEST
    while True:
        areas = _areas(borders, tolerance, page)
        points = sum(map(shapely.count_coordinates, areas.values()))
        if points <= _MOST_OUTLINE_POINTS or tolerance > side * _COARSEST:
            break
        tolerance *= 1.4
    ground = areas.pop(_WATER)
    high = [it for it in land if it.height >= _MOUNTAIN_HEIGHT]
    wooded = [it for it in land if it.biome in _WOODED_BIOMES and it.height < _MOUNTAIN_HEIGHT]
    return Scenery(
        ground=_lines(ground.boundary),
        states={state: _lines(it.boundary) for state, it in areas.items() if not it.is_empty},
        rivers=_rivers(pack, ground, tolerance),
        mountains=_thinned(sorted(high, key=lambda it: -it.height), side),
        woods=_thinned(wooded, side),
    )


def _borders(
    pack: Pack, land: list[Cell], state_of: Callable[[Cell], int]
) -> dict[tuple[int, int], BaseGeometry]:
    """By the two states that each parts. It is drawn once for both, so they leave no gap."""
    unpaired: dict[tuple[int, int], int] = {}
    edges = defaultdict(list)
    for cell in land:
        state = state_of(cell)
        for start, end in pairwise((*cell.corners, *cell.corners[:1])):
            edge = (start, end) if start < end else (end, start)
            if (other := unpaired.pop(edge, None)) is None:
                unpaired[edge] = state
            elif other != state:
                edges[min(state, other), max(state, other)].append(edge)
    for edge, state in unpaired.items():
        edges[_WATER, state].append(edge)
    corners = np.array([it.at for it in pack.vertices])
    borders: dict[tuple[int, int], BaseGeometry] = {}
    for pair, found in edges.items():
        joined = shapely.line_merge(shapely.multilinestrings(corners[np.array(found)]))
        smooth = [_smoothed(it) for it in shapely.get_parts(joined)]
        borders[pair] = shapely.MultiLineString(smooth)
    return borders


def _areas(
    borders: dict[tuple[int, int], BaseGeometry], tolerance: float, page: BaseGeometry
) -> dict[int, BaseGeometry]:
    """Each state's, and under `_WATER` all the land that the water surrounds."""
    outlines: dict[int, list[BaseGeometry]] = defaultdict(list, {_WATER: []})
    for pair, border in borders.items():
        simple = shapely.simplify(border, tolerance)
        for state in pair:
            outlines[state].append(simple)
    areas = {state: shapely.build_area(shapely.union_all(it)) for state, it in outlines.items()}
    return {state: _polygons(shapely.intersection(it, page)) for state, it in areas.items()}


def _polygons(shape: BaseGeometry) -> BaseGeometry:
    return shapely.MultiPolygon([it for it in shapely.get_parts(shape) if it.area])


def _smoothed(line: LineString) -> LineString:
    """Chaikin's corner cutting. An open line keeps its ends, where others meet it."""
    points = shapely.get_coordinates(line)
    for _ in range(2):
        near, far = points[:-1], points[1:]
        cut = np.stack([0.75 * near + 0.25 * far, 0.25 * near + 0.75 * far], 1).reshape(-1, 2)
        points = np.vstack([cut, cut[0]] if line.is_closed else [points[0], cut, points[-1]])
    return LineString(points)


def _rivers(pack: Pack, ground: BaseGeometry, tolerance: float) -> list[Line]:
    """The greatest first, while there is room."""
    found: list[Line] = []
    room = _MOST_RIVER_POINTS
    for river in sorted(filter(None, pack.rivers), key=lambda it: -(it.discharge or 0)):
        course = [pack.cells[it].centre for it in river.cells if 0 <= it < len(pack.cells)]
        if len(course) > 1:
            ashore = shapely.intersection(_smoothed(LineString(course)), ground)
            lines = _lines(shapely.simplify(ashore, tolerance * 2))
            if (room := room - sum(map(len, lines))) < 0:
                break
            found += lines
    return found


def _thinned(cells: Iterable[Cell], side: float) -> list[Point]:
    """The first in each square of a grid, which is as fine as the limit allows."""
    points, square = [it.centre for it in cells], side / 80
    while True:
        kept = {(x // square, y // square): (x, y) for x, y in reversed(points)}
        if len(kept) <= _MOST_OF_A_SIGN:
            return sorted(kept.values(), key=lambda it: it[::-1])
        square *= 1.1


def _lines(shape: BaseGeometry) -> list[Line]:
    lines = (shapely.get_coordinates(it).round(2).tolist() for it in shapely.get_parts(shape))
    return [[(x, y) for x, y in it] for it in lines if len(it) > 1]
