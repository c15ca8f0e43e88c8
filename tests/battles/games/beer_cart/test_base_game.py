import json
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battles.games.beer_cart import selfplay
from battles.games.beer_cart.computer import orders_for
from battles.games.beer_cart.options import options_for
from battles.games.beer_cart.rules import aiming, combat, movement, nerve, wounds
from battles.games.beer_cart.rules.board import overhang
from battles.games.beer_cart.rules.game import check
from battles.games.beer_cart.rules.geometry import Point, clearance, gap
from battles.games.beer_cart.rules.orders import Ask, Order
from battles.games.beer_cart.rules.play import Settings
from battles.games.beer_cart.rules.troops import ROUNDS, TOUCH
from battles.games.beer_cart.rules.victory import ending_after_turn
from tests.battles.games.beer_cart.table import Table
from tests.cast import refused
from tests.commands import warroom


def skirmish():
    return Table(
        red_warriors_a=(10, 24),
        red_slayers=(40, 24),
        red_crossbows=(16, 24),
        red_cannon=(30, 34),
        blue_warriors_a=(10, 16),
        blue_thane=(16, 19),
        blue_slayers=(16, 4),
    )


@pytest.mark.parametrize(
    ("kind", "order", "words"),
    [
        ("move", {"unit": "red-slayers", "y": 17}, 'a march is 6" at most, and this is 7"'),
        ("move", {"unit": "red-warriors-a", "y": 20}, 'within 8", a move is 3" at most'),
        ("move", {"unit": "red-slayers", "x": 44}, 'halves the move to 3", and this is 4"'),
        ("move", {"unit": "red-slayers", "y": 20, "facing": 60}, "halves the move"),
        ("move", {"unit": "red-cannon", "y": 35.7}, "over the table's edge"),
        ("move", {"unit": "red-cannon", "target": "blue-thane"}, "cannot charge"),
        ("move", {"unit": "red-slayers", "target": "blue-cart"}, 'a charge reaches 6"'),
        ("move", {"unit": "red-slayers", "range": 3}, "no part of this step"),
        ("shoot", {"unit": "red-cannon", "target": "blue-thane", "range": 49}, 'up to 48"'),
        ("shoot", {"unit": "red-crossbows", "target": "red-slayers"}, "no enemy"),
        ("shoot", {"unit": "red-crossbows"}, "needs a unit"),
    ],
)
def test_an_illegal_order_names_its_rule_and_distance(kind, order, words):
    table = skirmish()
    with refused("illegal_order", words):
        check(table.play, Ask.about(0, kind, table.board.army(0)), [Order(**order)])


def test_a_unit_can_take_the_place_that_another_leaves():
    table = Table(red_thane=(5, 25), red_slayers=(5, 22), blue_thane=(40, 2))
    movement.carry_out(table.play, [Order(unit="red-thane", y=22), Order(unit="red-slayers", y=17)])
    assert table.red_thane.box.centre == (500, 2200)


def test_nobody_walks_through_an_enemy_or_shoots_through_a_unit():
    table = Table(
        red_thane=(5, 22), red_crossbows=(5, 30), red_warriors_a=(5, 26), blue_thane=(5, 20.6)
    )
    with refused("illegal_order", "straight line"):
        movement.carry_out(table.play, [Order(unit="red-thane", y=19.2)])
    assert "clear line" in aiming.why_no_shot(table.board, table.red_crossbows, table.blue_thane)


def test_a_flank_charge_lines_up_scores_and_runs_the_loser_down():
    table = Table(red_warriors_a=(16, 16, 270), blue_warriors_a=(10, 16), blue_crossbows=(10, 8))
    movement.carry_out(table.play, [Order(unit="red-warriors-a", target="blue-warriors-a")])
    assert gap(table.red_warriors_a.box, table.blue_warriors_a.box) < 10
    dice = {"break": [4, 5], "flee": [2, 2], "pursue": [2, 3], "panic": [6, 4]}
    table.answer(combat.fight(table.rolling(**dice)))
    assert (table.blue_warriors_a.fate, table.blue_crossbows.standing) == ("run down", 10)
    assert table.blue_crossbows.is_fleeing


@pytest.mark.parametrize(
    ("left", "thane_at", "rallies"), [(4, 15, True), (4, 40, False), (3, 15, False)]
)
def test_a_rally_needs_a_quarter_and_borrows_the_thanes_leadership(left, thane_at, rallies):
    table = Table(red_warriors_a=(10, 20), red_thane=(thane_at, 20))
    wounds.paint(table.red_warriors_a, 16 - left)
    table.red_warriors_a.is_fleeing = True
    nerve.rally(table.rolling(rally=[5, 5]))
    assert table.red_warriors_a.is_fleeing != rallies


def test_a_charger_in_the_rear_scores_and_steps_up_as_the_ranks_close():
    table = Table(red_thane=(10, 12), blue_warriors_a=(10, 16))
    movement.carry_out(table.play, [Order(unit="red-thane", target="blue-warriors-a")])
    wounds.paint(table.blue_warriors_a, 8)
    table.answer(combat.fight(table.rolling()))
    assert any("Red scores 2 and Blue 1" in it.text for it in table.play.events)
    table.end_turn()
    assert gap(table.red_thane.box, table.blue_warriors_a.box) <= TOUCH
    assert table.board.foes_of(table.red_thane)


def test_only_machines_left_loses_and_after_the_last_round_points_decide():
    assert ending_after_turn(Table(red_thane=(5, 20), blue_cannon=(5, 5)).board) == ("rout", 0)
    table = Table(red_slayers=(5, 20), blue_slayers=(5, 5))
    assert ending_after_turn(table.board) is None
    table.board.turn = 2 * ROUNDS
    assert ending_after_turn(table.board) == ("points", None)
    wounds.paint(table.red_slayers)
    assert ending_after_turn(table.board) == ("points", 1)


def test_the_chance_shown_is_that_of_the_artillery_die():
    table = Table(red_cannon=(10, 30), blue_thane=(10, 9.2))
    ((shot,),) = (
        it["targets"] for it in options_for(table.board, Ask(0, "shoot", ("red-cannon",)))
    )
    assert (shot["chance_by_range"]["14"], shot["chance_by_range"]["13"]) == (1 / 6, 2 / 6)


def test_the_computer_takes_the_cart_and_guards_its_own():
    table = Table(
        red_thane=(24, 10), red_slayers=(24, 27), blue_warriors_a=(24, 22), blue_thane=(29, 10)
    )
    orders = orders_for(table.play, Ask.about(0, "move", table.board.army(0)))
    assert {it.unit: it.target for it in orders} == {
        "red-thane": "blue-cart",
        "red-slayers": "blue-warriors-a",
    }


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.sampled_from([(), (0,), (0, 1)]), st.booleans(), st.booleans())
@pytest.mark.slow
def test_every_game_ends_with_no_overlap_and_every_dwarf_counted(seed, random_sides, mild, runes):
    game = selfplay.play_out(str(seed), Settings(mild, runes), random_sides)
    assert game.ending
    assert game.board.round <= ROUNDS
    for frame in game.play.frames:
        boxes = [it.box for it in frame.board.obstacles()]
        assert min(clearance(*pair) for pair in combinations(boxes, 2)) >= 0
        assert max(map(overhang, boxes)) <= 2  # hundredths of an inch, from rounding
        for charger, target, _ in frame.board.melees:
            assert gap(frame.board.units[charger].box, frame.board.units[target].box) <= TOUCH
        for unit in frame.board.units.values():
            assert len(unit.dwarfs()) == unit.profile.models
            assert all(it.condition != "standing" for it in unit.fallen)
            assert 0 <= unit.hurt < unit.profile.wounds


def test_distances_are_between_nearest_edges():
    box = Table(red_thane=(10, 10)).red_thane.box
    assert gap(box, box._replace(centre=Point(1380, 1480))) == 500
    assert gap(box, box._replace(centre=Point(1200, 1000), facing=45)) == 103


@pytest.mark.slow
def test_selfplay_repeats_itself_and_the_computer_beats_random_orders(tmp_path):
    args = ["beer_cart_selfplay", "--games", 20, "--seed", "s", "--json", "--against-random"]
    report = json.loads(warroom(*args, folder=tmp_path).stdout)
    assert report == selfplay.measure(20, "s", Settings(), against_random=True)
    assert report["wins_by_colour"]["red"] >= 16
    assert all(report["rules_fired"][str(rule)] for rule in range(3, 14))
    assert "--games" in warroom("beer_cart_selfplay", "--games", 0, folder=tmp_path).stderr
    assert list(tmp_path.iterdir()) == []
