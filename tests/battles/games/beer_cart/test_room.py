"""Rules version 2: a whole block needs room to pass, and version 1 replays as it was."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battles.games.beer_cart import selfplay
from battles.games.beer_cart.rules import beer, charges, movement
from battles.games.beer_cart.rules.geometry import FACINGS, Box, Point, along, clearance, distance
from battles.games.beer_cart.rules.play import Settings
from battles.games.beer_cart.rules.troops import RULES_VERSION
from tests.battles.games.beer_cart.table import Table


def table_of(version, **places):
    table = Table(**places)
    table.board.rules_version = version
    return table


@pytest.mark.parametrize(("version", "is_blocked"), [(1, False), (2, True)])
def test_a_wide_regiment_does_not_walk_through_a_thane_beside_its_centre(version, is_blocked):
    table = table_of(version, red_crossbows=(10, 24), blue_thane=(11.5, 22.5))
    unit = table.red_crossbows
    why = movement.why_no_move(table.board, unit, unit.box_at(Point(1000, 2100), 0))
    assert ("would run into Blue thane" in why) == bool(why) == is_blocked


@pytest.mark.parametrize(("version", "is_blocked"), [(1, False), (2, True)])
def test_nor_does_it_charge_or_rush_for_beer_through_him(version, is_blocked):
    table = table_of(version, red_crossbows=(24, 12), blue_thane=(25.5, 10))
    why = charges.why_no_charge(table.board, table.red_crossbows, table.board.carts[1])
    assert ("Blue thane is in the way" in why) == bool(why) == is_blocked
    beer.roll_for_beer(table.rolling(lure=[6]))
    assert bool(table.board.melees) == is_blocked


def test_it_passes_him_by_a_hair_and_can_back_away_from_him():
    table = table_of(2, red_crossbows=(10, 24), blue_thane=(12.45, 22.5), blue_slayers=(8, 22.3))
    unit = table.red_crossbows
    assert not movement.why_no_move(table.board, unit, unit.box_at(Point(1000, 2500), 180))
    del table.board.units["blue-slayers"]
    assert not movement.why_no_move(table.board, unit, unit.box_at(Point(1000, 2100), 0))


points = st.builds(Point, st.integers(0, 900), st.integers(0, 900))
boxes = st.builds(Box, points, st.sampled_from(FACINGS), st.integers(40, 200), st.integers(40, 160))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(boxes, points, boxes)
def test_a_sweep_agrees_with_walking_it_in_small_steps(block, end, other):
    steps = (along(block.centre, end, it) for it in range(0, distance(block.centre, end) + 1, 2))
    least = min(clearance(block._replace(centre=it), other) for it in (*steps, end))
    assert abs(least) < 4 or block.sweeps(end, other) == (least < 0)


def test_the_computer_plays_the_newest_rules():
    assert selfplay.play_out("1", Settings()).board.rules_version == RULES_VERSION == 2
