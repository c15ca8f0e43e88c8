"""Spots for the places that staff have not put down.

A first sketch comes from the roads' days, or with no roads from the regions' names and order.
It is then eased: roads pull, regions gather, places keep apart, and the whole fills the frame.
"""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ledgers.cartography.frames import Frame, Spot
from ledgers.cartography.noise import noise, scatter
from ledgers.cartography.plane import (
    Flags,
    Floats,
    Indices,
    Plane,
    distances,
    elbow_room,
    lengths,
    marks,
)
from ledgers.cartography.sites import MAINLAND, Site, Way, landmasses
from ledgers.cartography.sketch import Network, sketch, spread_step, sums
from ledgers.cartography.untangling import crossings, untangled

_ROUNDS = 60
_MOST_ATTEMPTS = 6
_MOST_GATHERED = 300


def lay_out(sites: Sequence[Site], ways: Sequence[Way], frame: Frame) -> dict[int, Spot]:
    """A spot in the frame for every site. Those that have one keep it."""
    kept = {it.id: it.spot for it in sites if it.spot}
    if len(kept) == len(sites):
        return kept
    plane, sites = Plane.of(frame), sorted(sites, key=lambda it: it.id)
    spots = plane.spots(_Layout(sites, ways, plane).points())
    return {it.id: spot for it, spot in zip(sites, spots, strict=True)} | kept


class _Layout:
    def __init__(self, sites: Sequence[Site], ways: Sequence[Way], plane: Plane) -> None:
        self.plane, self.network = plane, Network.of(sites, ways)
        self.given = plane.points(it.spot for it in sites)
        self.is_placed: Flags = ~np.isnan(self.given[:, 0])
        self.is_port = np.array([it.terrain == "coast" for it in sites])
        self.is_sea = np.array([it.terrain == "sea" for it in sites])
        landmass = landmasses(sites, ways)
        masses = np.array([landmass.get(it.id, -2) for it in sites])
        _, mass, sizes = np.unique(masses, return_inverse=True, return_counts=True)
        is_islet = (masses != MAINLAND) & (sizes[mass] == 1)
        self.is_offshore = self.is_sea | (is_islet & (is_islet.mean() < 0.4))
        self.has_ways = np.isin(np.arange(len(sites)), self.network.ends)
        self.quirks = scatter([it.id for it in sites])
        self.gap = min(0.62 / len(sites) ** 0.5, 0.2)  # between neighbours
        if self.is_placed.sum() > 4:
            room = float(np.median(elbow_room(self.given[self.is_placed], self.gap)))
            self.gap = min(max(room * 0.7, self.gap / 3), self.gap)

    def points(self) -> Floats:
        attempts = min(300 // len(self.given), _MOST_ATTEMPTS)
        if attempts < 2 or not len(self.network.ends):
            return self._attempt(0)
        return min(map(self._attempt, range(attempts)), key=self._faults)

    def _faults(self, points: Floats) -> float:
        """Crossed ways, and places parted from their region."""
        region = self.network.region
        pairs = shapely.STRtree(marks(points)).query_nearest(marks(points), exclusive=True)
        strays = np.count_nonzero(region[pairs[0]] != region[pairs[1]])
        return float(crossings(points, self.network).sum() / 4 + strays / 3)

    def _attempt(self, seed: int) -> Floats:
        outline = self._outline()
        points = sketch(self.network, outline, self._seaward(), seed)
        points = self._eased(points, np.zeros_like(self.is_placed), outline)
        points = self._ports_outermost(self._gathered(points))
        if self.is_placed.any():
            points = self._eased(self._drawn_to_placed(points), self.is_placed, None)
        if len(self.network.ends):
            bounds = np.outer((0.08, 0.92), self.plane.size)
            points = untangled(points, self.network, ~self.is_placed, self.gap, bounds)
        points = self._put_to_sea(points)
        for _ in range(10):
            points = self._inside(points + self._shoves(points, self.gap * 0.4))
            points[self.is_placed] = self.given[self.is_placed]
        return points

    def _seaward(self) -> Floats:
        """For each region, the share of its places that belong at the realm's edge."""
        region = self.network.region
        return np.bincount(region, self.is_port | self.is_offshore) / np.bincount(region)

    def _outline(self) -> Floats:
        """As many points as there are places, spread evenly over the shape of a continent."""
        count = np.arange(len(self.given))
        turns = count * np.pi * (3 - np.sqrt(5))
        headings = np.stack([np.cos(turns), np.sin(turns)], -1)
        squarish = (abs(headings) ** 3).sum(axis=1) ** (-1 / 3)
        lobes = 0.92 + 0.2 * noise(headings, 0.45, seed=8)
        reach = np.sqrt((count + 0.5) / len(count)) * squarish * lobes
        extent = (0.4 if self.is_offshore.any() else 0.44) * len(count) / (len(count) + 1.5)
        found: Floats = (0.5 + headings * reach[:, None] * extent) * self.plane.size
        return found

    def _eased(self, points: Floats, is_fixed: Flags, outline: Floats | None) -> Floats:
        network = self.network
        start, end = network.ends.T
        degree = np.bincount(network.ends.ravel(), minlength=len(points))[:, None]
        scale = self._length_of_a_day(points, is_fixed)
        for at in range(_ROUNDS):
            heat = 1 - at / _ROUNDS
            move = self._shoves(points, self.gap)
            if outline is not None:
                move += 0.3 * heat * spread_step(points, outline, at)
                scale = self._length_of_a_day(points, is_fixed)
            span = points[end] - points[start]
            length = np.maximum(lengths(span), 1e-9)
            pull = span * (1 - np.maximum(network.days * scale, 0.5 * self.gap) / length)[:, None]
            pulls = sums(start, pull, len(points)) - sums(end, pull, len(points))
            move += 0.6 * pulls / np.maximum(degree, 2)
            move += 0.3 * heat * self._homeward(points, is_fixed)
            if outline is not None and at > _ROUNDS / 4:
                move += 0.25 * heat * self._shoreward(points)
            points = np.where(is_fixed[:, None], points, self._inside(points + move))
        return points

    def _length_of_a_day(self, points: Floats, is_fixed: Flags) -> float:
        ends, days = self.network.ends, self.network.days
        spans = lengths(points[ends[:, 0]] - points[ends[:, 1]])
        if (known := is_fixed[ends].all(axis=1)).any():
            return float(np.median(spans[known] / days[known]))
        if is_fixed.any() and len(days):
            return float(1.3 * self.gap / np.median(days))
        return float(min(spans.mean(), 1.5 * self.gap) / days.mean()) if len(days) else 0

    def _shoves(self, points: Floats, gap: float) -> Floats:
        around = shapely.box(*(points - gap).T, *(points + gap).T)
        one, other = shapely.STRtree(marks(points)).query(around)
        # The quirks part two that are on the same spot.
        span = points[one] - points[other] + (self.quirks[one] - self.quirks[other]) * gap * 0.01
        length = np.maximum(lengths(span), 1e-12)
        wanted = gap * (0.88 + 0.06 * (self.quirks[one, 0] + self.quirks[other, 0]))
        wanted[self.has_ways[one] & self.has_ways[other]] *= 0.75  # so that a short road can be
        shoves = span * (np.maximum(wanted - length, 0) / length)[:, None]
        moves = 0.4 * sums(one, shoves, len(points))
        found: Floats = moves * (gap / np.maximum(lengths(moves), gap))[:, None]
        return found

    def _homeward(self, points: Floats, is_fixed: Flags) -> Floats:
        """For those that have strayed past their region's fair size."""
        region = self.network.region
        counts = np.bincount(region)
        weights = np.where(is_fixed, 10.0, 1.0)
        centres = sums(region, points * weights[:, None], len(counts))
        span = (centres / np.bincount(region, weights)[:, None])[region] - points
        radius = 0.68 * self.gap * np.sqrt(counts[region])
        found: Floats = span * (1 - radius / np.maximum(lengths(span), radius))[:, None]
        return found

    def _shoreward(self, points: Floats) -> Floats:
        """For the ports that roads tie down, if the shore is near."""
        moves = np.zeros_like(points)
        hull = self._hull(points)
        ports = np.flatnonzero(self.is_port & self.has_ways & ~self.is_offshore)
        if hull.area and len(ports):
            lines = shapely.shortest_line(marks(points[ports]), hull.boundary)
            spans = shapely.get_coordinates(lines)[1::2] - points[ports]
            moves[ports] = spans * (lengths(spans) < 2 * self.gap)[:, None]
        return moves

    def _hull(self, points: Floats) -> BaseGeometry:
        hull: BaseGeometry = shapely.convex_hull(shapely.multipoints(points[~self.is_offshore]))
        return hull

    def _gathered(self, points: Floats) -> Floats:
        """Places with no roads change spots, two at a time, until each region is in one piece."""
        points, region = points.copy(), self.network.region
        free = np.flatnonzero(~self.has_ways & ~self.is_offshore)
        for _ in range(len(free) if len(free) <= _MOST_GATHERED else 0):
            counts = np.bincount(region[free])
            centres = sums(region[free], points[free], len(counts)) / np.maximum(counts, 1)[:, None]
            costs = distances(points[free], centres[region[free]]) ** 2  # each spot, for each place
            gains = costs.diagonal() + costs.diagonal()[:, None] - costs - costs.T
            if gains.max() < 1e-9:
                break
            pair = free[list(np.unravel_index(gains.argmax(), gains.shape))]
            points[pair] = points[pair[::-1]]
        return points

    def _ports_outermost(self, points: Floats) -> Floats:
        """Within a region, places with no roads can change spots freely."""
        points, region = points.copy(), self.network.region
        out = lengths(points / self.plane.size - 0.5)
        for it in range(len(self.network.region_names)):
            free = np.flatnonzero((region == it) & ~self.has_ways & ~self.is_offshore)
            ports_last = free[self.is_port[free].argsort(kind="stable")]
            points[ports_last] = points[free[out[free].argsort()]]
        return points

    def _inside(self, points: Floats) -> Floats:
        # Each has its own margin, or those pressed to an edge would stand in a row.
        margin = (0.05 + 0.015 * self.quirks) * self.plane.size
        return points.clip(margin, self.plane.size - margin)

    def _drawn_to_placed(self, points: Floats) -> Floats:
        """Each place follows its placed neighbours, or else its region, to where they are."""
        network, known = self.network, self.is_placed.copy()
        shifts = np.where(known[:, None], self.given - points, 0)
        source, target = np.vstack([network.ends, network.ends[:, ::-1]]).T
        while not known.all():
            if (steps := known[source] & ~known[target]).any():
                givers, takers = source[steps], target[steps]
                counts = np.bincount(takers, minlength=len(points))
                totals = sums(takers, shifts[givers], len(points))
            else:
                homes, size = network.region[known], len(network.region_names)
                counts = np.bincount(homes, minlength=size)[network.region] * ~known
                totals = sums(homes, shifts[known], size)[network.region]
            if len(reached := np.flatnonzero(counts)):
                shifts[reached] = totals[reached] / counts[reached, None]
            else:
                reached = np.flatnonzero(network.region == network.region[known.argmin()])
                shifts[reached] = self._to_open_ground(points[reached], (points + shifts)[known])
            known[reached] = True
        return np.where(self.is_placed[:, None], self.given, self._inside(points + shifts))

    def _to_open_ground(self, group: Floats, taken: Floats) -> Floats:
        """The shift that takes a whole region to the nearest room for it."""
        centre = group.mean(axis=0)
        choices = np.vstack([centre, (0.5 + 0.4 * scatter(range(150), seed=1)) * self.plane.size])
        wanted = self.gap * (0.7 + 0.55 * np.sqrt(len(group)))
        room = np.minimum(distances(choices, taken[:: len(taken) // 300 + 1]).min(axis=1), wanted)
        found: Floats = choices[(room - 0.15 * lengths(choices - centre)).argmax()] - centre
        return found

    def _put_to_sea(self, points: Floats) -> Floats:
        """Moves each sea place and lone island to the nearest open water."""
        waiting: Indices = np.flatnonzero(self.is_offshore & ~self.is_placed)
        if not len(waiting) or self.is_offshore.all():
            return points
        hull = self._hull(points)
        choices = (0.5 + 0.46 * scatter(range(3_000), seed=2)) * self.plane.size
        offing = shapely.distance(hull, marks(choices))
        too_near = np.maximum(max(self.gap * 0.8, 0.05) - offing, 0) * 8 + (offing == 0)
        settled = np.delete(points, waiting, axis=0)
        room = shapely.distance(shapely.MultiPoint(settled[-500:]), marks(choices))
        points, ends = points.copy(), self.network.ends
        for at in waiting[np.argsort(~self.is_sea[waiting], kind="stable")]:
            linked = ends[(ends == at).any(axis=1)].ravel()
            mates = np.flatnonzero(self.network.region == self.network.region[at])
            wishes = points[[at, *linked[linked != at]] if len(linked) else mates[:20]]
            far = np.sqrt((distances(choices, wishes) ** 2).mean(axis=1))
            points[at] = choices[(far + too_near + 4 * np.maximum(self.gap - room, 0)).argmin()]
            room = np.minimum(room, lengths(choices - points[at]))
        return points
