from dataclasses import replace

import numpy as np
import shapely

from ledgers.cartography.frames import Frame
from ledgers.cartography.layout import lay_out
from ledgers.cartography.plane import Plane, distances
from ledgers.cartography.sites import Site, Way

SQUARE = Frame(0, 0, 1000, 1000)
PLANE = Plane.of(SQUARE)


def site(pk, spot=None, region=0, terrain="inland", name=""):
    return Site(pk, region, name, terrain, spot, has_castle=terrain != "sea")


def point(spot):
    return shapely.Point(PLANE.points([spot])[0])


def box(west, north, east, south):
    return (west, north), (east, north), (east, south), (west, south)


def placed(sites, ways=(), frame=SQUARE):
    spots = lay_out(sites, ways, frame)
    return [replace(it, spot=spots[it.id]) for it in sites]


def scattered(count):
    """Places in regions of about ten, each with roads to its three nearest."""
    spots = np.random.RandomState(1).uniform(10, 90, (count, 2))
    apart = distances(spots, spots)
    regions = apart[:, : count // 10].argmin(axis=1).tolist()
    sites = [site(pk, tuple(it), regions[pk]) for pk, it in enumerate(spots.tolist())]
    nearest = apart.argsort(axis=1)[:, 1:4].tolist()
    pairs = {tuple(sorted((pk, it))) for pk, near in enumerate(nearest) for it in near}
    return sites, [Way(*it, by_sea=False, days=apart[it]) for it in sorted(pairs)]
