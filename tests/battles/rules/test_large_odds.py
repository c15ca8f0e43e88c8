"""Exact odds for many dragons, and for a unit that is worked out each turn."""

from math import sqrt
from statistics import fmean, pstdev

import pytest

from battles.rules.engine import play_turn
from battles.rules.odds import battle_odds
from battles.rules.odds.fight import Fight
from battles.rules.odds.simulation import simulated_odds
from battles.rules.odds.table import is_short, table_odds
from battles.rules.sides import SIDES
from battles.rules.state import start
from battles.scenarios.files import parse_scenario
from tests.battles.rules import large_battles
from tests.battles.rules.large_battles import army, each_turn, field
from tests.battles.rules.test_odds import SeededDice, figures, figures_of
from tests.battles.rules.with_icepool import icepool_odds


def position(case):
    scenario = parse_scenario(case)
    return scenario.tally(), start(scenario.tally()), scenario.standing_orders(), None


SMALL = {
    "eight dragons": field(
        army("Tully", 5_000, large=3, teenage=5, scorpions=2),
        army("Frey", 5_500, large=2, teenage=6, scorpions=3),
    ),
    "twelve turns": large_battles.TWELVE_TURNS,
    "each turn, with dragons": field(
        army("Tully", 6_000, large=1, teenage=1, scorpions=1, retreat_at=4_000),
        army("Frey", 6_300, large=1, scorpions=2, retreat_at=3_900),
        unit_basis="each_turn",
    ),
}


@pytest.mark.parametrize("name", SMALL)
def test_icepool_agrees(name):
    odds = battle_odds(*position(SMALL[name]))
    assert odds.method == "exact"
    for figure, theirs in icepool_odds(SMALL[name]).items():
        assert getattr(odds, figure) == pytest.approx(theirs, abs=1e-9)


def test_the_grid_in_many_blocks_and_the_table_in_many_batches_agree():
    eight = {"large": 4, "teenage": 4, "scorpions": 4}
    at = position(field(army("Tully", 9_000, **eight), army("Frey", 9_700, **eight)))
    by_grid, by_table = battle_odds(*at), table_odds(Fight(*at))
    assert figures(by_grid) == pytest.approx(figures(by_table), abs=1e-9)
    for side in SIDES:
        assert dict(by_grid.spread[side]) == pytest.approx(dict(by_table.spread[side]), rel=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["EIGHT_DRAGONS", "TWELVE_TURNS_WITH_DRAGONS"])
def test_samples_and_the_engine_bear_out_the_full_size(name):
    tally, begun, orders, _ = at = position(getattr(large_battles, name))
    odds, sampled = battle_odds(*at), simulated_odds(Fight(*at))
    assert odds.method == "exact"
    assert figures(sampled)[:3] == pytest.approx(figures(odds)[:3], abs=2 * sampled.margin)
    assert figures(sampled)[3:] == pytest.approx(figures(odds)[3:], rel=0.03)
    dice, played = SeededDice(1), []
    for _ in range(200):
        state = begun
        while not state.ending:
            state, _ = play_turn(tally, state, dice, orders)
        played.append(figures_of(state))
    for expected, seen in zip(figures(odds), zip(*played, strict=True), strict=True):
        assert fmean(seen) == pytest.approx(expected, abs=4 * max(pstdev(seen), 0.1) / sqrt(200))


@pytest.mark.parametrize(("retreat_at", "longest"), [(20_500, 12), (20_000, 13)])
def test_a_battle_is_short_if_it_lasts_twelve_turns_at_most(retreat_at, longest):
    armies, turns = {(40_000, 42_000)}, 0
    while armies := {it for it in armies if min(it) > retreat_at}:
        units = {it: -(-max(it) // 10) for it in armies}
        armies = {(a - unit, d - unit // 10) for (a, d), unit in units.items()}
        armies |= {(a - unit // 10, d - unit) for (a, d), unit in units.items()}
        turns += 1
    assert turns == longest
    assert is_short(Fight(*position(each_turn(retreat_at)))) == (longest <= 12)
