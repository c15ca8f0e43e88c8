"""Places and roads, as plain values that a drawing can be cached by."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import rustworkx

from ledgers.cartography.frames import Line, Spot

MAINLAND = -1


@dataclass(frozen=True)
class Site:
    id: int
    region: int
    region_name: str
    terrain: str  # "inland", "coast" or "sea"
    spot: Spot | None
    has_castle: bool


@dataclass(frozen=True)
class Way:
    start: int
    end: int
    by_sea: bool
    days: float
    bends: Line = ()


def landmasses(sites: Sequence[Site], ways: Sequence[Way]) -> dict[int, int]:
    """For each site on land, `MAINLAND` or the lowest id on its island.

    Places that roads join are an island if a sea lane leaves them, or their regions are named
    as islands, unless they are the largest such group.
    """
    ashore = {it.id: it for it in sites if it.terrain != "sea"}
    graph: rustworkx.PyGraph[int, None] = rustworkx.PyGraph()
    node = {pk: graph.add_node(pk) for pk in ashore}
    roads = (it for it in ways if not it.by_sea and it.start in node and it.end in node)
    graph.add_edges_from_no_data([(node[it.start], node[it.end]) for it in roads])
    groups = [sorted(graph[at] for at in it) for it in rustworkx.connected_components(graph)]
    group_of = {pk: group[0] for group in groups for pk in group}
    crossings = (it for it in ways if it.by_sea and group_of.get(it.start) != group_of.get(it.end))
    islands = {group_of.get(pk) for it in crossings for pk in (it.start, it.end)}
    islands |= {it[0] for it in groups if all(_is_isles(ashore[pk].region_name) for pk in it)}
    sizes = Counter(group_of.values())
    largest = max(sorted(sizes), key=sizes.__getitem__, default=0)
    if sizes[largest] > 1:
        islands.discard(largest)
    return {pk: group if group in islands else MAINLAND for pk, group in group_of.items()}


def _is_isles(name: str) -> bool:
    return bool(re.search(r"\b(isles?|islands?|archipelago)\b", name, re.IGNORECASE))
