from dataclasses import replace

import pytest

from ledgers.cartography.holdings import holdings
from ledgers.cartography.land import Land
from tests.ledgers.cartography.realms import PLANE, SQUARE, box, point, site

WEST, EAST = box(10, 10, 40, 90), box(40, 10, 70, 90)
LAKE, ISLAND = box(20, 45, 30, 55), box(75, 10, 85, 20)
LAND = Land(
    ground=(box(10, 10, 70, 90), LAKE, ISLAND), regions={0: (WEST, LAKE), 1: (EAST, ISLAND)}
)


def held(sites, land=LAND):
    return {pk: PLANE.shape(it) for pk, it in holdings(sites, land, SQUARE).items()}


def test_castles_share_their_region_and_leave_its_lake():
    no_castle = replace(site(2, (50, 50), region=1), has_castle=False)
    north, south = held([site(0, (25, 20)), site(1, (25, 80)), no_castle]).values()
    assert (north | south).area == pytest.approx(0.3 * 0.8 - 0.1 * 0.1, abs=1e-4)
    assert north.contains(point((35, 42)))
    assert south.contains(point((35, 58)))


def test_a_holding_does_not_cross_the_sea():
    shore, island = held([site(0, (50, 85), region=1), site(1, (76, 15), region=1)]).values()
    assert (shore.area, island.area) == pytest.approx((0.3 * 0.8, 0.1 * 0.1))


def test_a_port_just_off_its_shore_holds_the_land_behind_it():
    assert held([site(0, (70.4, 50), region=1)])[0].area == pytest.approx(0.3 * 0.8)


def test_a_region_with_no_area_has_what_no_living_region_claims():
    found = held([site(0, (25, 20)), site(1, (50, 50), region=7)])
    assert found[1].equals(PLANE.shape((EAST,)))


def test_a_castle_in_another_regions_area_has_a_patch_of_it():
    own, stray = held([site(0, (25, 20)), site(1, (25, 75), region=1)]).values()
    assert stray.contains(point((25, 75)))
    assert stray.area < 0.01
    assert (own & stray).area < 1e-5


def test_over_a_picture_each_has_a_patch_cut_by_its_neighbours():
    left, right, alone = held(
        [site(0, (20, 20)), site(1, (24, 20)), site(2, (80, 80))], None
    ).values()
    assert (left.bounds[2], right.bounds[0]) == pytest.approx((0.22, 0.22), abs=1e-4)
    assert left.area < alone.area < 0.01


def test_a_new_regions_port_has_a_patch_and_not_a_sliver_of_shore():
    land = Land(ground=(WEST,), regions={0: (box(10.01, 10, 40, 90),)})
    port = held([site(0, (25, 20)), site(1, (10.5, 70), region=7)], land)[1]
    assert port.contains(point((12, 70)))
