from dataclasses import replace
from math import dist

import numpy as np
import pytest
import shapely

from ledgers.cartography.frames import Frame
from ledgers.cartography.layout import lay_out
from ledgers.cartography.sites import Way
from tests.ledgers.cartography.realms import SQUARE, placed, scattered, site


def houses(names, each=4):
    count = len(names)
    return [site(pk, region=pk % count, name=names[pk % count]) for pk in range(count * each)]


def middle(sites, region):
    return np.mean([it.spot for it in sites if it.region == region], axis=0)


def crossings(ways, spots):
    lines = [shapely.LineString([spots[it.start], spots[it.end]]) for it in ways]
    return len(shapely.STRtree(lines).query(lines, "crosses")[0]) // 2


def test_regions_lie_where_their_names_say():
    names = ["Southmarch", "The Westerlands", "Beastwood", "Eastern Reach", "The North"]
    sites = placed(houses(names))
    across, down = np.transpose([middle(sites, it) for it in range(5)])
    assert (down.argmax(), across.argmin(), across.argmax(), down.argmin()) == (0, 1, 3, 4)


def test_with_no_roads_older_regions_lie_north_and_each_keeps_together():
    sites = placed(houses([""] * 9))
    downs = [middle(sites, it)[1] for it in range(9)]
    assert all(older < newer for older, newer in zip(downs, downs[3:], strict=False))
    for region in range(9):
        hull = shapely.MultiPoint([it.spot for it in sites if it.region == region]).convex_hull
        assert not any(shapely.contains_xy(hull, *it.spot) for it in sites if it.region != region)
    assert np.ptp([it.spot for it in sites], axis=0).min() > 60


def test_ports_lie_outermost_and_seas_beyond_them():
    terrains = ["coast"] * 6 + ["inland"] * 12 + ["sea"] * 3
    sites = placed([site(pk, terrain=it) for pk, it in enumerate(terrains)])
    out = [dist(it.spot, (50, 50)) for it in sites]
    assert min(out[:6]) > np.median(out[6:18])
    hull = shapely.MultiPoint([it.spot for it in sites[:18]]).convex_hull
    assert all(hull.distance(shapely.Point(it.spot)) > 3 for it in sites[18:])


def test_roads_are_about_as_long_as_their_days_and_seldom_cross():
    sites, ways = scattered(120)
    spots = lay_out([replace(it, spot=None) for it in sites], ways, SQUARE)
    spans = [dist(spots[it.start], spots[it.end]) for it in ways]
    assert np.corrcoef(spans, [it.days for it in ways])[0, 1] > 0.5
    assert crossings(ways, spots) < len(ways) / 10


def test_one_long_road_winds_over_the_whole_map():
    ways = [Way(pk, pk + 1, False, 2) for pk in range(29)]
    spots = lay_out([site(pk, region=pk // 5) for pk in range(30)], ways, SQUARE)
    assert crossings(ways, spots) == 0
    assert shapely.MultiPoint([*spots.values()]).convex_hull.area > 3_500


def test_places_keep_apart_in_true_proportions():
    frame = Frame(0, 0, 4000, 500)
    points = [frame.xy(it.spot) for it in placed(houses([""] * 8), frame=frame)]
    assert min(dist(one, two) for one in points for two in points if one != two) > 90


@pytest.mark.parametrize("ways", [[], [Way(0, 9, False, 1)]])
def test_a_new_place_goes_near_its_own(ways):
    corners = [(15, 80), (25, 85), (20, 70), (80, 20), (85, 30), (70, 15)]
    sites = [site(pk, spot, region=pk // 3) for pk, spot in enumerate(corners)]
    spots = lay_out([*sites, site(9)], ways, SQUARE)
    assert [spots[it.id] for it in sites] == corners
    assert 3 < min(dist(spots[9], it) for it in corners[:3]) < 20
