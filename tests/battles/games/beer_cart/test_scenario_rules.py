"""Each of the scenario's rules, with fixed dice."""

import pytest

from battles.games.beer_cart.rules import aiming, beer, combat, shooting, umpires, wounds
from battles.games.beer_cart.rules.game import Game
from battles.games.beer_cart.rules.geometry import Point, gap
from battles.games.beer_cart.rules.orders import Order
from battles.games.beer_cart.rules.play import Settings
from battles.games.beer_cart.rules.victory import ending_after_turn
from tests.battles.games.beer_cart.table import Loaded, Table, dwarfs
from tests.cast import refused

HITS = {"hit": [6] * 4, "wound": [6] * 4}


def new_game(**settings):
    return Game(Loaded({"roll_off": [4, 4, 5, 2]}), Settings(**settings))


def fire(table, unit, target, named=None, **faces):
    shooting.shoot(table.rolling(**faces), [Order(unit=unit, target=target, range=named)])


def test_1_equal_armies_stand_12_apart_and_18_from_the_carts():
    game = new_game()
    red, blue = (game.board.army(side) for side in (0, 1))
    assert (game.first, [it.profile for it in red]) == (0, [it.profile for it in blue])
    assert min(gap(one.box, other.box) for one in red for other in blue) == 1200
    assert [game.board.nearest_foe(cart)[0] for cart in game.board.carts] == [1800, 1800]


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ({"unit": "red-crossbows", "y": 23.8}, 'It would be 17" from Red crossbows'),
        ({"unit": "red-cart", "y": 33.5}, 'It would be 21" from Blue crossbows'),
        ({"unit": "red-slayers", "x": 46, "y": 17}, 'own half, not 1.8" past'),
        ({"unit": "red-slayers", "x": 47}, '0.6" over the table'),
        ({"unit": "red-slayers", "x": 33}, "stand on Red warriors B"),
        ({"unit": "blue-slayers", "x": 3}, "can take no order"),
    ],
)
def test_1_an_illegal_deployment_is_refused_with_the_distance(order, words):
    game = new_game()
    with refused("illegal_order", words):
        game.give([Order(**order)])
    game.give([Order(unit="red-slayers", x=45, y=20, facing=330)])
    assert game.board.units["red-slayers"].box[:2] == ((4500, 2000), 330)


def test_1_the_armies_cannot_draw_apart():
    game = new_game()
    back = [Order(unit=it.id, y=it.box.centre.y / 100 + 2) for it in game.board.army(0)]
    with refused("illegal_order", 'within 12", not 14" apart'):
        game.give(back)


def test_2_there_are_no_runes_unless_the_players_agree():
    rune = [Order(unit="red-thane", rune="hits")]
    with refused("illegal_order", "Rule 14"):
        new_game().give(rune)
    (game := new_game(runes=True)).give(rune)
    assert game.board.units["red-thane"].rune == "hits"


def test_3_a_wound_is_paint_and_only_paint_wipes_off():
    table = Table(red_warriors_a=(10, 20), blue_warriors_a=(10, 16.7)).fighting()
    table.red_warriors_a.has_charged = True
    wounds.knock_out(table.blue_warriors_a, 0)
    table.answer(combat.fight(table.rolling(hit=[4, 4, 3, 3], wound=[5, 4], save=[3])))
    assert dwarfs(table.blue_warriors_a) == (14, 1, 1)
    table.end_turn(wipe=[6, 6])
    assert dwarfs(table.blue_warriors_a) == (15, 0, 1)


def test_3_a_thane_takes_two_paints_but_one_knock_out():
    table = Table(red_bolt_thrower=(10, 30), blue_thane=(10, 10))
    wounds.paint(table.blue_thane)
    assert table.blue_thane.standing
    fire(table, "red-bolt-thrower", "blue-thane", hit=[4])
    table.end_turn(wipe=[6])
    assert dwarfs(table.blue_thane) == (0, 0, 1)


@pytest.mark.parametrize(
    ("y", "face", "left"), [(13.6, 2, 6), (13.6, 1, 600), (15.6, 2, 500), (15.7, 6, 810)]
)
def test_4_a_unit_within_8_charges_the_enemys_cart_on_2(y, face, left):
    table = Table(red_warriors_a=(24, y, 90), blue_thane=(2, 2))
    beer.roll_for_beer(table.rolling(lure=[face]))
    assert gap(table.red_warriors_a.box, table.board.carts[1].box) == left
    assert (ending_after_turn(table.board) == ("capture", 0)) == (left == 6)


def test_4_an_enemy_in_the_way_is_charged():
    table = Table(red_warriors_a=(24, 13), blue_crossbows=(24, 8))
    beer.roll_for_beer(table.rolling(lure=[2]))
    assert table.board.foes_of(table.red_warriors_a) == [table.blue_crossbows]


def test_5_a_drinker_goes_back_does_nothing_else_and_is_spared_the_next_roll():
    table = Table(
        red_crossbows=(24, 24), red_cannon=(28, 30), red_thane=(20, 30), blue_thane=(24, 9)
    )
    beer.roll_for_beer(table.rolling(thirst=[5, 6, 4]))
    assert gap(table.red_crossbows.box, table.board.carts[0].box) < 30
    assert (table.red_cannon.box.centre, aiming.shooters(table.board)) == ((2800, 3000), [])
    assert table.board.is_free(table.red_thane)
    table.red_crossbows.has_acted = False
    beer.roll_for_beer(table.rolling(thirst=[6, 6, 6]))
    assert table.board.is_free(table.red_crossbows)


def test_6_a_bag_knocks_out_one_and_splatters_those_around_on_4():
    table = Table(red_cannon=(10, 30), blue_crossbows=(10, 8.8))
    fire(table, "red-cannon", "blue-crossbows", 14, artillery=[3], splatter=[4, 3, 6, 1, 1])
    assert table.play.marks[0].end == (1000, 920)
    assert (dwarfs(table.blue_crossbows), table.play.events[2].dice) == ((7, 2, 1), (4, 3, 6, 1, 1))


def test_7_a_misfire_paints_the_crew_who_may_wipe_it_off():
    table = Table(red_cannon=(10, 30), blue_crossbows=(10, 9))
    fire(table, "red-cannon", "blue-crossbows", artillery=[6])
    assert dwarfs(table.red_cannon) == (0, 3, 0)
    table.end_turn(wipe=[5, 1, 1])
    assert (dwarfs(table.red_cannon), table.red_cannon.fate) == ((1, 2, 0), "")


def test_8_the_flame_knocks_out_friend_and_foe_causes_panic_and_then_rests():
    table = Table(red_flame_cannon=(10, 30), red_thane=(10, 25), blue_warriors_a=(10, 20.45))
    fire(table, "red-flame-cannon", "blue-warriors-a", 0, artillery=[1], panic=[5, 5])
    assert (dwarfs(table.red_thane), dwarfs(table.blue_warriors_a)) == ((0, 0, 1), (10, 0, 6))
    assert table.blue_warriors_a.is_fleeing
    ready = []
    for table.board.turn in (5, 7):
        table.red_flame_cannon.stand_at(
            table.red_flame_cannon.box._replace(centre=Point(1000, 2000))
        )
        ready.append(bool(aiming.shooters(table.board)))
    assert ready == [False, True]


@pytest.mark.parametrize(
    ("face", "crew", "fires_next"), [(2, 0, False), (3, 3, False), (5, 3, True)]
)
def test_8_the_flame_cannons_misfires(face, crew, fires_next):
    table = Table(red_flame_cannon=(10, 30), blue_warriors_a=(10, 20))
    fire(table, "red-flame-cannon", "blue-warriors-a", artillery=[6], misfire=[face])
    table.board.turn += 2
    assert (dwarfs(table.red_flame_cannon)[:2], dwarfs(table.blue_warriors_a)[0]) == (
        (crew, 3 - crew),
        16,
    )
    assert bool(aiming.shooters(table.board)) == fires_next


@pytest.mark.parametrize(
    ("hit", "wound", "down"),
    [(3, [], 0), (4, [3], 1), (4, [4, 4], 2), (4, [4, 5, 5], 3), (4, [6] * 9, 4)],
)
def test_9_a_bolt_weakens_by_one_for_each_rank(hit, wound, down):
    table = Table(red_bolt_thrower=(10, 30), blue_warriors_a=(10, 10))
    fire(table, "red-bolt-thrower", "blue-warriors-a", hit=[hit], wound=wound)
    assert dwarfs(table.blue_warriors_a) == (16 - down, 0, down)


def test_10_armour_saves_one_better_and_no_armour_not_at_all():
    table = Table(blue_warriors_a=(5, 5), blue_crossbows=(15, 5), blue_slayers=(35, 5))
    play = table.rolling(save=[4, 3, 6, 5])
    assert wounds.roll_to_save(play, table.blue_warriors_a, 2, strength=3) == 1
    assert wounds.roll_to_save(play, table.blue_crossbows, 2, strength=4) == 1
    assert wounds.roll_to_save(table.rolling(save=[6]), table.blue_slayers, 1, strength=3) == 1


@pytest.mark.parametrize(("face", "standing", "score"), [(2, 8, 3), (3, 4, 7)])
def test_11_slayers_who_forget_the_game_ignore_their_wounds(face, standing, score):
    table = Table(red_warriors_a=(10, 20), blue_slayers=(10, 17.5)).fighting()
    table.answer(combat.fight(table.rolling(slayers=[face], **HITS)))
    assert (table.blue_slayers.standing, table.blue_slayers.is_fleeing) == (standing, False)
    assert f"Red scores {score}" in table.play.events[-1].text


def test_12_paint_wipes_off_on_5_unless_an_umpire_sees_and_only_once():
    table = Table(blue_warriors_a=(5, 5), blue_slayers=(35, 5), red_thane=(5, 30))
    for unit, count in ((table.blue_warriors_a, 4), (table.blue_slayers, 2), (table.red_thane, 2)):
        wounds.paint(unit, count)
    table.end_turn(wipe=[4, 5, 6, 6, 5, 1], caught=[1, 2, 6, 2])
    table.end_turn(wipe=[6] * 9)
    assert (dwarfs(table.blue_warriors_a), dwarfs(table.blue_slayers)) == ((14, 2, 0), (6, 2, 0))
    assert table.red_thane.wounds_left == 1


def umpired():
    return Table(
        **{
            f"red_{it}": (5 + 9 * n, 24)
            for n, it in enumerate(("warriors_a", "crossbows", "slayers"))
        },
        **{
            f"blue_{it}": (5 + 9 * n, 12)
            for n, it in enumerate(("warriors_a", "crossbows", "slayers"))
        },
    )


@pytest.mark.parametrize(
    ("total", "is_mild", "chooser", "kind", "victim"),
    [
        (2, False, 1, "dead", "red"),
        (3, False, 1, "broken", "red"),
        (4, False, 0, "wounds", "red"),
        (10, False, 1, "wounds", "blue"),
        (11, False, 0, "broken", "blue"),
        (12, False, 0, "dead", "blue"),
        (2, True, 1, "broken", "red"),
        (12, True, 0, "broken", "blue"),
    ],
)
def test_13_each_verdict_is_put_to_the_right_player(total, is_mild, chooser, kind, victim):
    table = umpired()
    play = table.rolling(mild=is_mild, umpires=[total // 2, total - total // 2], umpires_wounds=[5])
    order = {"unit": f"{victim}-warriors-a"} | ({"wounds": 5} if kind == "wounds" else {})
    (ask,) = table.answer(umpires.consult(play), [order])
    table.end_turn(wipe=[6] * 16)
    unit = table.board.units[order["unit"]]
    assert (ask.side, ask.kind, f"{victim}-slayers" in ask.units) == (
        chooser,
        kind,
        kind != "broken",
    )
    expected = {"dead": (0, False), "broken": (16, True), "wounds": (11, False)}
    assert (unit.standing, unit.is_fleeing) == expected[kind]


@pytest.mark.parametrize("total", range(5, 10))
def test_13_from_5_to_9_nothing_happens(total):
    table = umpired()
    table.answer(umpires.consult(table.rolling(umpires=[4, total - 4])))
    assert [it.standing for it in table.board.units.values()] == [16, 10, 8] * 2


def test_13_with_no_legal_target_there_is_no_effect_and_wounds_must_add_up():
    table = Table(red_slayers=(5, 24))
    table.answer(umpires.consult(table.rolling(umpires=[1, 2])))
    assert not table.red_slayers.is_fleeing
    table = umpired()
    with refused("illegal_order", "gave 3 wounds, and these make 2"):
        table.answer(
            umpires.consult(table.rolling(umpires=[2, 2])), [{"unit": "red-slayers", "wounds": 2}]
        )


@pytest.mark.parametrize(
    ("rune", "faces"),
    [
        ("hits", {"hit": [1] * 3, "wound": [6] * 3, "save": [1] * 3}),
        ("wounds", {"hit": [6] * 3, "wound": [1] * 3, "save": [1] * 3}),
        ("no_save", {"hit": [6] * 3, "wound": [6] * 3, "save": [6] * 3}),
    ],
)
@pytest.mark.parametrize("honour", [True, False])
def test_14_a_rune_works_only_if_it_is_honoured(rune, faces, honour):
    table = Table(red_thane=(10, 20), blue_warriors_a=(10, 17.9)).fighting()
    table.red_thane.rune = rune
    answer = [{"unit": "red-thane", "honour": honour}]
    (ask,) = table.answer(combat.fight(table.rolling(**faces)), answer)
    assert (ask.side, table.blue_warriors_a.standing) == (1, 13 if honour else 16)
