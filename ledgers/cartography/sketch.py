"""A first guess at where places lie, from their roads and their regions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import rustworkx

from ledgers.cartography.noise import scatter
from ledgers.cartography.plane import Floats, Indices, distances, lengths
from ledgers.cartography.sites import Site, Way

_COMPASS = {"north": (1, -1), "south": (1, 1), "west": (0, -1), "east": (0, 1)}  # axis and sign
_GOLDEN = (np.sqrt(5) - 1) / 2
_SAIL = 1.4  # a day at sea, in days of marching
_MOST_PAIRS = 60_000  # of places, whose distance apart the sketch tries to get right

Graph: TypeAlias = "rustworkx.PyGraph[None, float]"


@dataclass(frozen=True)
class Network:
    """Sites, ways and regions as arrays, which refer to each other by index."""

    region: Indices
    region_names: list[str]  # the oldest first
    ends: Indices
    days: Floats

    @classmethod
    def of(cls, sites: Sequence[Site], ways: Sequence[Way]) -> "Network":
        index = {it.id: at for at, it in enumerate(sites)}
        names = {it.region: it.region_name for it in sites}
        links = sorted(
            (index[it.start], index[it.end], it.days * (_SAIL if it.by_sea else 1))
            for it in ways
            if it.start != it.end and it.start in index and it.end in index
        )
        days = np.maximum([it[2] for it in links], 0.01)
        usual = np.median(days) if links else 1
        return cls(
            region=np.searchsorted(sorted(names), [it.region for it in sites]),
            region_names=[names[it] for it in sorted(names)],
            ends=np.array([it[:2] for it in links], dtype=np.intp).reshape(-1, 2),
            days=(days / usual).clip(0.25, 5),  # one very long road must not crush the rest
        )


def sums(groups: Indices, vectors: Floats, count: int) -> Floats:
    return np.stack([np.bincount(groups, it, count) for it in vectors.T], -1).astype(float)


def spread_step(points: Floats, outline: Floats, seed: int) -> Floats:
    """Moves towards covering the outline evenly, in the same order along every heading.

    This is sliced optimal transport.
    """
    moves = np.zeros_like(points)
    for turn in (seed * _GOLDEN + np.arange(6)) * np.pi / 6:
        heading = np.array([np.cos(turn), np.sin(turn)])
        along = points @ heading
        order = along.argsort(kind="stable")
        moves[order] += (np.sort(outline @ heading) - along[order])[:, None] * heading / 3
    return moves


def sketch(network: Network, outline: Floats, seaward: Floats, seed: int) -> Floats:
    """`seaward` is from 0 to 1 for each region: the higher, the further out it lies."""
    middle, extent = outline.mean(axis=0), np.maximum(outline.std(axis=0), 0.01)
    homes = _homes(network, seaward) * extent * 1.7
    offsets = scatter(np.arange(len(outline)), seed=3)
    points = homes[network.region] + offsets * 0.03 / np.sqrt(len(homes))
    if len(network.ends):
        points = _turned_to(_curled(_by_days(network, homes, seed)), points, network)
        points *= extent / np.maximum(points.std(axis=0), 1e-9)
        points += offsets * 0.002
    points += middle
    for at in range(30 if not len(network.ends) else 0):
        points += 0.5 * spread_step(points, outline, at)
    return np.asarray(points)


def _bearing(name: str) -> list[tuple[int, int]]:
    words = re.findall(r"(?:\b|(?<=th))(north|south|east|west)", name.lower())
    return [_COMPASS[it] for it in words]


def _homes(network: Network, seaward: Floats) -> Floats:
    """For each region, from -1 to 1 each way."""
    counts = np.bincount(network.region)
    down = (counts.cumsum() - counts / 2) / counts.sum()
    across = (0.5 + np.arange(len(counts)) * _GOLDEN) % 1
    homes: Floats = np.stack([across, down], -1) * 2 - 1
    homes[:, 0] = np.copysign(abs(homes[:, 0]) * (1 - seaward) + seaward**2, homes[:, 0])
    for home, name in zip(homes, network.region_names, strict=True):
        if bearing := _bearing(name):
            home *= 0.25
            for axis, sign in bearing:
                home[axis] += 1.3 * sign
    return homes


def _by_days(network: Network, homes: Floats, seed: int) -> Floats:
    """Points as far apart as the days between them: pivot MDS, then stress majorization."""
    graph, count = _graph(network, homes), len(network.region)
    pivots, rows, nearest = [], [], np.full(count, np.inf)
    for _ in range(min(count, max(_MOST_PAIRS // count, 10))):
        pivots.append(pivot := int(nearest.argmax()))
        found = rustworkx.dijkstra_shortest_path_lengths(graph, pivot, float)
        row = np.zeros(graph.num_nodes())
        row[list(found.keys())] = list(found.values())
        rows.append(row[:count])
        nearest = np.minimum(nearest, rows[-1])
    days = np.stack(rows, -1)
    squared = days**2 - (days**2).mean(axis=0)
    axes = np.linalg.svd(squared - squared.mean(axis=1)[:, None], full_matrices=False)
    points: Floats = axes.U[:, :2] * np.sqrt(axes.S[:2]) * np.sign(axes.U[0, :2] + 1e-9)
    points *= days.mean() / max(distances(points, points[pivots]).mean(), 1e-9)
    points += scatter(np.arange(count), seed) * (0.1 + 0.7 * seed)
    # Each place keeps its distance from those near it, and from each pivot for those far off.
    one, other, wanted = _near_pairs(graph, count)
    one = np.concatenate([one, np.repeat(np.arange(count), len(pivots))])
    other = np.concatenate([other, np.tile(pivots, count)])
    wanted = np.concatenate([wanted, days.ravel()])
    weights = (wanted > 0) / np.maximum(wanted, 0.25) ** 2
    totals = np.bincount(one, weights)[:, None]
    for _ in range(80):
        span = points.take(one, axis=0) - points.take(other, axis=0)
        strain = weights * (wanted / np.maximum(lengths(span), 1e-9) - 1)
        points += 0.9 * sums(one, span * strain[:, None], count) / totals
    return np.asarray(points - points.mean(axis=0))


def _near_pairs(graph: Graph, count: int) -> tuple[Indices, Indices, Floats]:
    """Places up to three roads apart, and the days between them. Only the nearest few are kept."""
    roads = [
        sorted((days, to) for to, days in graph.adj(at).items() if to < count)[:8]
        for at in range(count)
    ]
    pairs = []
    for at in range(count):
        found = {at: 0.0}
        for _ in range(3):
            for here, so_far in list(found.items())[:12]:
                for days, to in roads[here]:
                    found[to] = min(found.get(to, np.inf), so_far + days)
        pairs += [(at, to, days) for to, days in found.items()]
    one, other, wanted = np.array(pairs).T
    return one.astype(np.intp), other.astype(np.intp), wanted


def _graph(network: Network, homes: Floats) -> Graph:
    """The ways, with a hub for each region, and links between hubs that nothing else joins."""
    count, sizes = len(network.region), np.bincount(network.region)
    graph: Graph = rustworkx.PyGraph()
    graph.add_nodes_from([None] * (count + len(sizes)))
    for (start, end), days in zip(network.ends.tolist(), network.days.tolist(), strict=True):
        graph.add_edge(start, end, days)
    radii = 0.6 * np.sqrt(sizes)
    for at, region in enumerate(network.region.tolist()):
        # Where there are roads, the way through the hub must be no short cut.
        slack = 2 if graph.degree(at) else 1
        graph.add_edge(at, count + region, radii[region] * slack)
    part = np.zeros(graph.num_nodes(), dtype=int)
    for nodes in rustworkx.connected_components(graph):
        part[list(nodes)] = min(nodes)
    apart = distances(homes, homes)
    for first in np.unique(part)[1:]:
        # Each part is tied to earlier ones, so that all end up joined.
        own = np.flatnonzero(part[count:] == first)
        earlier = np.flatnonzero(part[count:] < first)
        for pair in apart[np.ix_(own, earlier)].ravel().argsort(kind="stable")[:3]:
            one, other = own[pair // len(earlier)], earlier[pair % len(earlier)]
            span = max(radii[one] + radii[other], apart[one, other] * np.sqrt(count))
            graph.add_edge(count + one, count + other, span)
    return graph


def _curled(points: Floats) -> Floats:
    """One long road would be a straight line. It is wound to and fro, to fill a map."""
    along, aside = (points @ np.linalg.svd(points, full_matrices=False).Vh.T).T
    if aside.std() > 0.2 * along.std():
        return points
    share = (along - along.min()) / np.ptp(along)
    bends = max(np.sqrt(len(points)) / 2, 1)
    height = np.ptp(along) / bends
    return np.stack(
        [height * np.sin(share * bends * np.pi) / 2 + aside, share * height + aside], -1
    )


def _turned_to(points: Floats, wished: Floats, network: Network) -> Floats:
    """Turned or mirrored to match as well as it can. A name's bearing counts the most."""
    weights = np.array([4 if _bearing(it) else 1 for it in network.region_names])[network.region]
    trusted = wished * weights[:, None]
    trusted[weights == 1, 0] *= 0.1  # their order says nothing of east and west
    left, _, right = np.linalg.svd(points.T @ trusted)
    found: Floats = points @ left @ right
    return found
