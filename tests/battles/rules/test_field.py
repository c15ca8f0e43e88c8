import pytest

from tests.battles.rules.notation import LOSE, WIN, dragons, fight, side
from tests.cast import refused

TENS = [10, 10, 10]


def first_turn(*args, **more):
    return fight(*args, **more)["turns"][0]


@pytest.mark.parametrize(
    ("men", "unit", "fodder"), [(40_000, 4_000, 400), (1_991, 200, 20), (95, 10, 1), (9, 1, 0)]
)
def test_the_unit_rounds_up_and_the_fodder_down(men, unit, fodder):
    result = fight(side(("A", 5)), side(("B", men)), [])
    assert (result["unit"], result["fodder"], result["result"]) == (unit, fodder, "unfinished")


@pytest.mark.parametrize(
    ("attacker", "more", "bonus"),
    [
        (side(("A", 4_999)), {}, 1),
        (side(("A", 5_000), ("B", 5_000)), {}, 7),
        (side(("A", 10, {"strength": 2}), ("B", 11, {"strength": 5})), {}, 5),
        (side(("A", 10, {"strength": 2}), ("B", 10, {"strength": 5})), {}, 2),
        (side(("A", 10), commanders=[{"name": "X"}, {"name": "Y", "title": "king"}]), {}, 6),
        (
            side(("A", 10), commanders=[{"name": "X"}]),
            {"rulings": {"commander_bonus": "per_die"}},
            7,
        ),
        (side(("A", 10, {"native": True})), {"homeland": 4}, 5),
        (side(("A", 10), ("B", 9, {"native": True})), {"homeland": 4}, 1),
        (side(("A", 10), royal=True), {}, 3),
        (side(("A", 10), modifiers=[{"name": "Mud", "amount": -3}]), {}, -2),
    ],
)
def test_bonuses(attacker, more, bonus):
    turn = first_turn(attacker, side(("D", 10)), TENS + LOSE, **more)
    assert turn["scores"]["attacker"] == 30 + bonus


@pytest.mark.parametrize(("setting", "score"), [("live", 61), ("start", 64)])
def test_the_troop_bonus_follows_the_men_standing(setting, score):
    dice = WIN + LOSE + LOSE + WIN
    result = fight(side(("A", 5_000)), side(("D", 900)), dice, rulings={"troop_bonus": setting})
    assert result["turns"][1]["first"] == "defender"
    assert result["turns"][1]["scores"]["attacker"] == score


def test_a_tie_is_rolled_again_within_the_turn():
    turn = first_turn(side(("A", 100)), side(("D", 100)), TENS + TENS + WIN + LOSE)
    assert (turn["winner"], len(turn["dice"])) == ("attacker", 12)


def test_a_house_rule_gives_ties_to_the_defender_in_odd_and_even_turns():
    result = fight(side(("A", 100)), side(("D", 100)), TENS * 4, rulings={"ties": "defender"})
    assert [turn["winner"] for turn in result["turns"]] == ["defender", "defender"]


@pytest.mark.parametrize(
    ("spared", "left", "result"), [(False, 0, "attacker"), (True, 1, "unfinished")]
)
def test_the_fodder_can_kill_the_winner(spared, left, result):
    rulings = {"fodder_spares_last_man": spared}
    fought = fight(side(("A", 4_000)), side(("D", 30)), LOSE + WIN, rulings=rulings)
    assert (fought["survivors"]["defender"]["D"], fought["result"]) == (left, result)


def test_the_unit_can_be_worked_out_each_turn():
    dice = WIN + LOSE + LOSE + WIN
    result = fight(
        side(("A", 1_000)), side(("D", 1_000)), dice, rulings={"unit_basis": "each_turn"}
    )
    assert result["turns"][1]["standing"] == {"attacker": 990 - 9, "defender": 900 - 99}


def test_dragons_on_both_sides_burn_at_once_and_can_draw():
    result = fight(
        side(("A", 300), dragons=dragons(Ash="large")),
        side(("D", 300), dragons=dragons(Tide="large"), scorpions=3),
        WIN + LOSE,
    )
    assert (result["result"], result["dragons_down"]) == ("draw", [])


def test_scorpions_aim_at_the_largest_and_never_at_infants():
    attacker = side(("A", 9_000), dragons=dragons(Egg="infant", Ember="teenage", Ash="large"))
    volley = [13, 13, 13, *[13, 13, 14], *WIN]
    result = fight(attacker, side(("D", 9_000), scorpions=9), WIN + LOSE + volley)
    assert result["dragons_down"] == ["Ash", "Ember"]
    assert result["turns"][0]["standing"]["defender"] == 9_000 - 900 - 600


def test_hits_add_up_from_turn_to_turn():
    attacker, defender = (
        side(("A", 9_000), dragons=dragons(Ash="large")),
        side(("D", 9_000), scorpions=1),
    )
    one_turn, rulings = WIN + LOSE + WIN, {"hits_to_down": 2}
    assert fight(attacker, defender, one_turn, rulings=rulings)["dragons_down"] == []
    assert fight(attacker, defender, one_turn * 2, rulings=rulings)["dragons_down"] == ["Ash"]


@pytest.mark.parametrize(
    ("attacker_at", "defender_at", "result"),
    [(0, 899, "unfinished"), (0, 900, "attacker"), (990, 0, "defender"), (990, 900, "draw")],
)
def test_standing_orders(attacker_at, defender_at, result):
    attacker = side(("A", 1_000), retreat_at=attacker_at)
    defender = side(("D", 1_000), retreat_at=defender_at)
    assert fight(attacker, defender, WIN + LOSE)["result"] == result


@pytest.mark.parametrize(("setting", "dead"), [("everyone", ["X"]), ("losers", ["Y"]), ("off", [])])
def test_the_gods_coin_stops_at_two_alike(setting, dead):
    result = fight(
        side(("A", 100), commanders=[{"name": "X"}]),
        side(("D", 1), commanders=[{"name": "Y"}]),
        WIN + LOSE,
        coins=["tails", "heads", "tails", "heads", "heads"],
        rulings={"gods_coin": setting},
    )
    assert result["dead_commanders"] == dead


def test_a_file_that_lists_dice_must_list_its_coins():
    with refused("too_few_dice", "flip 1 for X"):
        fight(side(("A", 100), commanders=[{"name": "X"}]), side(("D", 1)), WIN + LOSE)


@pytest.mark.parametrize("setting", ["die_faces", "dice_per_roll", "unit_percent"])
def test_settings_under_which_a_battle_never_ends_are_refused(setting):
    with refused("bad_scenario", f"rulings.{setting}: Every fight must end"):
        fight(side(("A", 1)), side(("D", 1)), rulings={setting: int(setting == "die_faces")})


def test_a_house_listed_twice_is_one_contingent():
    result = fight(side(("A", 60), ("B", 100), ("A", 60)), side(("D", 1)), [])
    assert result["survivors"]["attacker"] == {"A": 120, "B": 100}
