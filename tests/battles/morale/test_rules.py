import pytest

from battles.scenarios.files import parse_scenario
from tests.battles.rules.notation import LOSE, WIN, dragons, fight, side
from tests.cast import refused

A, D = side(("A", 1_000)), side(("D", 1_000))


def one_turn(attacker=A, defender=D, dice=WIN + LOSE, **rulings):
    """The attacker's dice win it by 57."""
    return fight(attacker, defender, dice, rulings={"battle_system": "morale", **rulings})


def test_a_turn_costs_the_gap_in_morale_and_shares_of_the_smaller_side():
    played = one_turn(side(("A", 1_101)), side(("D", 1_001)))
    turn = played["turns"][0]
    assert turn["morale"] == {"attacker": 100, "defender": 43}
    assert turn["standing"] == {"attacker": 1_101 - 11, "defender": 1_001 - 31}
    assert (played["result"], played["ending"]) == ("unfinished", None)
    assert {"unit", "fodder"}.isdisjoint(played)


@pytest.mark.parametrize(("men", "numbers"), [(1_199, 0), (1_200, 1), (2_000, 5), (90_000, 15)])
def test_numbers_take_the_place_of_the_troop_bonus(men, numbers):
    assert one_turn(side(("A", men)))["turns"][0]["scores"]["attacker"] == 61 + numbers


@pytest.mark.parametrize(
    ("attacker", "defender", "rulings", "end"),
    [
        ({}, {}, {"morale_start": 57}, ("attacker", "rout", 873)),
        ({}, {}, {"morale_start": 57, "rout_percent": 100}, ("attacker", "rout", 0)),
        ({"retreat_at": 999}, {}, {"morale_start": 57}, ("attacker", "rout", 873)),
        ({}, {}, {"morale_start": 1, "loser_percent": 100}, ("attacker", "destroyed", 0)),
        ({}, {}, {"morale_start": 1, "winner_percent": 100}, ("defender", "destroyed", 970)),
        ({"dragons": dragons(Ash="large")}, {}, {"morale_start": 1}, ("attacker", "rout", 423)),
        ({}, {"retreat_at_morale": 43}, {}, ("attacker", "standing_order", 970)),
        ({}, {"retreat_at_morale": 42}, {}, ("unfinished", None, 970)),
        ({"retreat_at": 990}, {"retreat_at_morale": 43}, {}, ("draw", "standing_order", 970)),
    ],
)
def test_the_first_ending_that_applies_counts(attacker, defender, rulings, end):
    played = one_turn(A | attacker, D | defender, **rulings)
    assert (played["result"], played["ending"], played["survivors"]["defender"]["D"]) == end


def test_a_tie_that_the_defender_wins_costs_men_but_no_morale():
    turn = one_turn(dice=WIN + WIN, ties="defender")["turns"][0]
    assert (turn["morale"]["attacker"], turn["standing"]["attacker"]) == (100, 970)


def test_a_system_that_is_named_comes_before_the_house_rule():
    by_morale = {"rulings": {"battle_system": "morale"}}
    assert "unit" in fight(A, D, rules_system="attrition", **by_morale)
    assert "ending" in fight(A, D, rules_system="morale")
    assert "ending" not in fight(A, D)


def test_an_order_by_morale_needs_a_battle_by_morale():
    with refused("bad_scenario", "defender.retreat_at_morale: This battle is not fought by morale"):
        parse_scenario({"kind": "field", "attacker": A, "defender": D | {"retreat_at_morale": 5}})
