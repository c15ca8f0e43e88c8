"""The ways between towns, found along a web of points."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import islice, pairwise
from math import dist, inf

from ledgers.cartography.azgaar.export import Point

_NEAREST = 6  # towns, to which a short cut is looked for


@dataclass(frozen=True, order=True)
class Link:
    length: float
    nodes: tuple[int, ...]  # from one town to another


class Network:
    def __init__(self, points: dict[int, Point], paths: Iterable[Iterable[int]] = ()) -> None:
        self.points = points
        self.steps: defaultdict[int, dict[int, float]] = defaultdict(dict)
        for path in paths:
            for start, end in pairwise(path):
                self.join(start, end, dist(points[start], points[end]))

    def join(self, start: int, end: int, length: float) -> None:
        if start != end:
            self.steps[start][end] = self.steps[end][start] = length

    def neighbours(self, towns: Collection[int]) -> list[Link]:
        """Each point belongs to its nearest town, and towns whose points touch are linked.

        So two towns that the network joins at all are joined by a chain of these links.
        """
        before: dict[int, int] = {}
        nearest: dict[int, tuple[int, float]] = {}
        for node, length in self._spread(towns, before):
            nearest[node] = (node if node in towns else nearest[before[node]][0]), length
        best: dict[tuple[int, int], tuple[float, int, int]] = {}
        for node, (town, length) in nearest.items():
            for beyond, step in self.steps[node].items():
                other, rest = nearest[beyond]
                if town < other:
                    crossing = length + step + rest, node, beyond
                    best[town, other] = min(best.get((town, other), crossing), crossing)
        return [
            Link(length, (*reversed(_back(node, before)), *_back(beyond, before)))
            for length, node, beyond in best.values()
        ]

    def short_cuts(self, towns: Collection[int]) -> Iterator[Link]:
        """From each town to the nearest ones, which may be across a junction from it."""
        for town in towns:
            before: dict[int, int] = {}
            reached = (it for it in self._spread([town], before) if it[0] in towns)
            for other, length in islice(reached, 1, _NEAREST + 1):
                nodes = _back(other, before)
                if not any(it in towns for it in nodes[1:-1]):
                    yield Link(length, tuple(nodes))

    def is_within(self, start: int, end: int, limit: float) -> bool:
        for node, length in self._spread([start], {}):
            if node == end or length > limit:
                return length <= limit
        return False

    def _spread(self, starts: Iterable[int], before: dict[int, int]) -> Iterator[tuple[int, float]]:
        """Dijkstra's search: each point and how far it is, the nearest first."""
        lengths = dict.fromkeys(starts, 0.0)
        heapify(queue := [(0.0, it) for it in lengths])
        while queue:
            length, node = heappop(queue)
            if length > lengths[node]:
                continue
            yield node, length
            for beyond, step in self.steps[node].items():
                if length + step < lengths.get(beyond, inf):
                    lengths[beyond], before[beyond] = length + step, node
                    heappush(queue, (length + step, beyond))


def with_useful(kept: Iterable[Link], offered: Iterable[Link], detour: float) -> list[Link]:
    """A link on offer is taken if going round by the others is `detour` times as far."""
    towns, links = Network({}), {}

    def take(link: Link) -> None:
        towns.join(link.nodes[0], link.nodes[-1], link.length)
        links[frozenset((link.nodes[0], link.nodes[-1]))] = link

    for link in kept:
        take(link)
    for link in sorted(offered):
        if not towns.is_within(link.nodes[0], link.nodes[-1], link.length * detour):
            take(link)
    return list(links.values())


def _back(node: int, before: dict[int, int]) -> list[int]:
    nodes = [node]
    while nodes[-1] in before:
        nodes.append(before[nodes[-1]])
    return nodes
