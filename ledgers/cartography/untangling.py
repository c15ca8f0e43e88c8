"""Moves single places to where fewer roads cross."""

import numpy as np
import shapely

from ledgers.cartography.noise import scatter
from ledgers.cartography.plane import Flags, Floats, Indices, distances, lengths
from ledgers.cartography.sketch import Network

_MOST_MOVES = 150  # in each pass
_PASSES = 3


def crossings(points: Floats, network: Network) -> Indices:
    """For each place, how often its ways are crossed."""
    start, end = points[network.ends.T]
    # A sample is enough in a realm so tangled that counting would be slow.
    ends = network.ends[lengths(end - start).cumsum() < 120]
    lines = np.asarray(shapely.linestrings(points[ends]))
    one, other = shapely.STRtree(lines).query(lines)
    crossed = one[_cross(start[one], end[one], start[other], end[other])]
    return np.bincount(ends[crossed].ravel(), minlength=len(points))


def untangled(
    points: Floats, network: Network, is_free: Flags, gap: float, bounds: Floats
) -> Floats:
    points = points.copy()
    for turn in range(_PASSES):
        counts = crossings(points, network) * is_free
        worst = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), _MOST_MOVES)]
        for at in worst.tolist():
            points[at] = _best_spot(at, points, network, gap, bounds, turn)
    return points


def _best_spot(
    at: int, points: Floats, network: Network, gap: float, bounds: Floats, seed: int
) -> Floats:
    is_own = (network.ends == at).any(axis=1)
    neighbours = points[network.ends[is_own].sum(axis=1)[:8] - at]
    middle = (neighbours.mean(axis=0) + points[at]) / 2
    choices = np.vstack([points[at], middle + scatter(range(50), seed) * 2.2 * gap])
    choices = choices[((bounds[0] <= choices) & (choices <= bounds[1])).all(axis=1)]
    if not len(choices):
        return np.asarray(points[at])
    apart = lengths(points - middle)
    apart[at] = np.inf
    near = apart.argsort()[: min(40, len(points) - 1)]
    is_near = np.zeros(len(points), dtype=bool)
    is_near[near] = True
    others = points[network.ends[is_near[network.ends].any(axis=1) & ~is_own][:150]]
    crossed = _cross(choices[:, None, None], neighbours[:, None], others[:, 0], others[:, 1])
    room = distances(choices, points[near]) / gap
    is_abroad = network.region[near[room.argmin(axis=1)]] != network.region[at]
    cost = (
        crossed.sum(axis=(1, 2))
        + 12 * np.maximum(0.6 - room.min(axis=1), 0)
        + 0.4 * is_abroad
        + 0.25 * lengths(choices - points[at]) / gap
    )
    return np.asarray(choices[cost.argmin()])


def _cross(start: Floats, end: Floats, other_start: Floats, other_end: Floats) -> Flags:
    def side(one: Floats, two: Floats, point: Floats) -> Floats:
        along, out = two - one, point - one
        return along[..., 0] * out[..., 1] - along[..., 1] * out[..., 0]

    parts = side(start, end, other_start) * side(start, end, other_end) < 0
    return parts & (side(other_start, other_end, start) * side(other_start, other_end, end) < 0)
