import gzip
import json

import pytest
import shapely

from ledgers.cartography.drawing import draw_land
from ledgers.cartography.holdings import holdings
from ledgers.cartography.plane import polygons
from ledgers.cartography.sites import Way
from tests.ledgers.cartography.realms import PLANE, SQUARE, point, scattered, site

SITES = [
    site(0, (30, 25)),
    site(1, (45, 45)),
    site(2, (25, 65), region=1),
    site(3, (60, 60), region=1, terrain="coast"),
    site(4, (74, 66), region=1, terrain="coast"),
    site(5, (75, 35), terrain="sea"),
]
ROADS = [Way(0, 1, False, 2, bends=((50, 15),)), Way(1, 2, False, 2), Way(1, 3, False, 2)]
WAYS = [*ROADS, Way(3, 4, True, 1), Way(4, 5, True, 1)]


@pytest.fixture(scope="module")
def land():
    return draw_land(SITES, WAYS, SQUARE)


def course(way):
    return shapely.LineString(
        PLANE.points((SITES[way.start].spot, *way.bends, SITES[way.end].spot))
    )


def test_each_place_is_on_its_own_kind_of_ground(land):
    ground = PLANE.shape(land.ground)
    assert [ground.contains(point(it.spot)) for it in SITES] == [True] * 5 + [False]
    is_by_the_sea = [ground.boundary.distance(point(it.spot)) < 0.025 for it in SITES[:5]]
    assert is_by_the_sea == [False, False, False, True, True]
    assert all(ground.contains(course(it)) for it in ROADS)


def test_a_place_that_only_ships_reach_has_an_island(land):
    (island,) = (it for it in polygons(PLANE.shape(land.ground)) if it.contains(point((74, 66))))
    assert [it.id for it in SITES if island.contains(point(it.spot))] == [4]


def test_each_place_is_in_its_region(land):
    assert all(PLANE.shape(land.regions[it.region]).contains(point(it.spot)) for it in SITES[:5])


def test_mountains_and_woods_stand_on_land_and_clear_of_roads(land):
    assert land.mountains
    assert land.woods
    scenery = shapely.MultiPoint(PLANE.points(land.mountains + land.woods))
    assert PLANE.shape(land.ground).contains(scenery)
    assert min(scenery.distance(course(it)) for it in ROADS) > 0.014


def test_a_new_place_changes_the_land_only_near_it():
    sites, ways = scattered(60)
    before, after = (draw_land(it, ways, SQUARE) for it in (sites, [*sites, site(60, (4, 4))]))
    changed = PLANE.shape(before.ground) ^ PLANE.shape(after.ground)
    assert changed.area > 0.001
    assert (changed - point((4, 4)).buffer(0.45)).area < 1e-5


@pytest.mark.slow
@pytest.mark.sqlite_only
def test_a_large_realm_is_small_to_send():
    sites, ways = scattered(2_000)
    land = draw_land(sites, ways, SQUARE)
    scenery = land.mountains, land.woods
    areas = land.ground, scenery, *land.regions.values(), *holdings(sites, land, SQUARE).values()
    rings = [[[round(it * 100) for spot in ring for it in spot] for ring in area] for area in areas]
    assert len(gzip.compress(json.dumps(rings, separators=(",", ":")).encode())) < 130_000
