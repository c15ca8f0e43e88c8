"""An export's routes. For one that has none, routes are made between neighbouring towns."""

from collections import defaultdict
from collections.abc import Iterator
from math import dist

import shapely
from msgspec import Struct

from ledgers.cartography.azgaar.export import Cell, Pack, Point
from ledgers.cartography.azgaar.networks import Link, Network, with_useful
from ledgers.cartography.azgaar.towns import Town
from warroom.core.text import as_one_line

Path = tuple[int, ...]  # of cells

_DETOUR = 1.5  # any less, and each town would have a road to every town round it
_LEVEL_GROUND, _TWICE_AS_HARD = 45, 25  # heights, which run from 0 to 100


class Routes(Struct):
    points: dict[int, Point]  # by cell
    by_land: list[Path]
    by_sea: list[Path]
    are_made: bool  # the file has none


def read_routes(pack: Pack, towns: list[Town], notes: list[str]) -> Routes:
    routes = Routes({it.cell: it.at for it in reversed(towns)}, [], [], are_made=False)
    for route in filter(None, pack.routes):
        points = [(cell, (x, y)) for x, y, cell in route.points if cell is not None]
        for cell, at in points:
            routes.points.setdefault(cell, at)
        # Members can add groups of their own.
        by_sea = "sea" in route.group.lower()
        if route.group not in ("roads", "trails", "searoutes"):
            kind = "sea lanes" if by_sea else "roads"
            notes.append(
                f"The routes in the group “{as_one_line(route.group[:40])}” were taken for {kind}."
            )
        if len(points) > 1:
            (routes.by_sea if by_sea else routes.by_land).append(tuple(it for it, _ in points))
    return routes if routes.by_land or routes.by_sea else _made_routes(pack.cells, towns)


def _made_routes(cells: list[Cell], towns: list[Town]) -> Routes:
    points = {number: it.centre for number, it in enumerate(cells)}
    points |= {it.cell: it.at for it in reversed(towns)}
    ports = [it for it in towns if it.water]
    if cells:
        by_land = _over_land(cells, points).neighbours({it.cell for it in towns})
        by_sea = _over_water(cells, points, ports).neighbours({it.cell for it in ports})
    else:
        by_land = [*_straight([(it.island, it.cell) for it in towns], points)]
        by_sea = [*_straight([(it.water, it.cell) for it in ports], points)]
    roads, lanes = ([it.nodes for it in with_useful([], of, _DETOUR)] for of in (by_land, by_sea))
    used = {cell: points[cell] for path in roads + lanes for cell in path}
    return Routes(used, roads, lanes, are_made=True)


def _over_land(cells: list[Cell], points: dict[int, Point]) -> Network:
    """High ground counts as further, so that roads go round mountains."""
    network = Network(points)
    for number, cell in enumerate(cells):
        for other in cell.neighbours:
            if number < other and cell.is_land and cells[other].is_land:
                climb = max(0, (cell.height + cells[other].height) / 2 - _LEVEL_GROUND)
                length = dist(points[number], points[other]) * (1 + climb / _TWICE_AS_HARD)
                network.join(number, other, length)
    return network


def _over_water(cells: list[Cell], points: dict[int, Point], ports: list[Town]) -> Network:
    harbours = {it.cell for it in ports}
    steps = (
        (number, other)
        for number, cell in enumerate(cells)
        if not cell.is_land
        for other in cell.neighbours
        if other in harbours or not cells[other].is_land
    )
    return Network(points, steps)


def _straight(towns: list[tuple[int, int]], points: dict[int, Point]) -> Iterator[Link]:
    """Between the neighbours in each group, which is an island or a sea."""
    groups: defaultdict[int, dict[Point, int]] = defaultdict(dict)
    for group, cell in towns:
        groups[group][points[cell]] = cell
    for cells in groups.values():
        edges = shapely.delaunay_triangles(shapely.MultiPoint([*cells]), only_edges=True)
        for edge in shapely.get_parts(edges):
            yield Link(edge.length, tuple(cells[it] for it in edge.coords))
