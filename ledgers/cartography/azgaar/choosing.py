"""The towns that staff chose, and the ways between them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import shapely

from ledgers.cartography.azgaar.export import Point
from ledgers.cartography.azgaar.networks import Network, with_useful
from ledgers.cartography.azgaar.survey import Survey
from ledgers.cartography.azgaar.towns import Town
from warroom.core.text import name_key
from warroom.core.words import counted, some_of

MOST_BENDS = 8
_DETOUR = 1.25
_SIZES = [step * 10**power for power in range(1, 9) for step in (1, 2, 5)]


@dataclass(frozen=True)
class Way:
    start: Town
    end: Town
    by_sea: bool
    length: float
    bends: list[Point]


@dataclass(frozen=True)
class Chart:
    survey: Survey
    towns: list[Town]
    ways: list[Way]
    notes: list[str]


def towns_from(survey: Survey, smallest: int) -> list[Town]:
    """Every capital is taken. So is an island's largest port, if it would have none."""
    large = [it for it in survey.towns if it.is_capital or it.people >= smallest]
    names, islands = {it.name for it in large}, {it.island for it in large}
    if len(islands) > 1:
        portless = islands - {it.island for it in large if it.water}
        ports = [it for it in survey.towns if it.water and it.island in portless]
        names |= {*{it.island: it.name for it in reversed(ports)}.values()}
    return [it for it in survey.towns if it.name in names]


def sizes(survey: Survey) -> dict[int, int]:
    """Round numbers of people, and how many towns each would take, where that differs."""
    counts = {size: len(towns_from(survey, size)) for size in reversed([0, *_SIZES])}
    least = {count: size for size, count in counts.items() if count}
    return {size: count for count, size in reversed(least.items())}


def chart(
    survey: Survey, *, smallest: int = 0, makes_roads: bool = True, known: Collection[str] = ()
) -> Chart:
    """`known` has the keys of the realm's places. They are taken, so no road goes past one."""
    chosen, notes = towns_from(survey, smallest), list(survey.notes)
    names = {it.name for it in chosen}
    towns = [it for it in survey.towns if it.name in names or name_key(it.name) in known]
    ways = []
    if makes_roads or not survey.routes.are_made:
        ways = [*_ways(survey, towns, by_sea=False), *_ways(survey, towns, by_sea=True)]
    if survey.routes.are_made:
        how = "neighbouring towns and ports were joined" if ways else "no roads were made"
        notes.append(f"The export has no routes, and {how}.")
    if not survey.scenery:
        notes.append("The export has no coast or borders. A Full export has them.")
    if left_out := len(survey.towns) - len(towns):
        notes.append(f"Left out: {counted(left_out, 'town')} of fewer than {smallest:,} people.")
    if small := [it.name for it in chosen if it.people < smallest and not it.is_capital]:
        notes.append(f"Taken, though small, so that each island has a port: {some_of(small)}.")
    joined = {town.name for it in ways for town in (it.start, it.end)}
    if ways and (alone := [it.name for it in towns if it.name not in joined]):
        notes.append(f"No road or sea lane reaches {some_of(alone)}.")
    notes += [
        f"The town “{it.name_in_file}” is called {it.name} here."
        for it in towns
        if it.name != it.name_in_file
    ]
    return Chart(survey, towns, ways, notes)


def _ways(survey: Survey, towns: list[Town], *, by_sea: bool) -> Iterator[Way]:
    routes = survey.routes
    network = Network(routes.points, routes.by_sea if by_sea else routes.by_land)
    stops = {it.cell: it for it in reversed(towns) if it.water or not by_sea}
    for link in with_useful(network.neighbours(stops), network.short_cuts(stops), _DETOUR):
        line = shapely.LineString([routes.points[it] for it in link.nodes])
        tolerance = survey.frame.width / 1000
        while len(points := shapely.simplify(line, tolerance).coords) > MOST_BENDS + 2:
            tolerance *= 1.3
        start, end = stops[link.nodes[0]], stops[link.nodes[-1]]
        yield Way(start, end, by_sea, link.length, [(it[0], it[1]) for it in points[1:-1]])
