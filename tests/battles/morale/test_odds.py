from collections import Counter
from random import Random

import pytest

from battles.dice.derived import DerivedDice
from battles.rules.morale.odds.fight import Fight
from battles.rules.morale.odds.simulation import simulated_odds
from battles.rules.sides import SIDES
from battles.rules.systems import RuleSystem
from battles.scenarios.files import parse_scenario
from tests.battles.morale.brute_force import brute_force
from tests.battles.rules.notation import dragons, side

RESULTS = ("attacker", "defender", "draw")


def by_morale(attacker, defender, **rulings):
    rulings = {"battle_system": "morale", **rulings}
    return parse_scenario(
        {"kind": "field", "attacker": attacker, "defender": defender, "rulings": rulings}
    )


def position_of(scenario):
    tally = scenario.tally()
    return tally, scenario.rules.start(tally), scenario.standing_orders()


def small_battle(random):
    sides = [
        side(
            (name, random.randint(8, 40)),
            retreat_at=random.choice([0, 0, 0, 1, 5, 12]),
            retreat_at_morale=random.choice([0, 0, 0, 2, 4, 9]),
        )
        for name in "AD"
    ]
    timed = [
        {"side": random.choice(SIDES), "until_turn": random.choice([None, 1, 2, 3, 6, 50])}
        for _ in range(random.randint(0, 3))
    ]
    return by_morale(
        *sides,
        die_faces=random.choice([2, 3, 6]),
        dice_per_roll=random.choice([1, 2]),
        ties=random.choice(["reroll", "defender"]),
        morale_start=random.choice([1, 6, 12, 20, 20]),
        numbers_step_percent=random.choice([20, 60]),
        numbers_cap=random.choice([0, 1, 15]),
        loser_percent=random.choice([3, 15, 40]),
        winner_percent=random.choice([0, 1, 10, 50]),
        rout_percent=random.choice([0, 10, 100]),
        fodder_spares_last_man=random.random() < 0.4,
        bonuses=[{"name": "B", "points": random.randint(-3, 3), "when": it} for it in timed],
    )


@pytest.mark.parametrize("seed", range(300))
def test_exact_odds_are_those_of_every_roll_counted(seed):
    random = Random(seed)
    scenario, dice = small_battle(random), DerivedDice(str(seed))
    rules, (tally, state, orders) = scenario.rules, position_of(scenario)
    for _ in range(random.choice([0, 0, 1, 3])):
        later, _ = rules.play_turn(tally, state, dice, {})
        state = state if later.ending else later
    roll = random.choice([None, *(rules.roll(tally, state, dice, it) for it in SIDES)])

    def bonus(at, turn):
        own = (it for it in tally.rulings.bonuses if it.when.side == SIDES[at])
        return sum(it.points for it in own if turn <= (it.when.until_turn or turn))

    ends = brute_force(
        tally.rulings,
        [tally.host(it).men for it in SIDES],
        tuple((state.standing[it], state.morale[it]) for it in SIDES),
        [(it.retreat_at, it.retreat_at_morale) for it in (scenario.attacker, scenario.defender)],
        bonus,
        state.turns_played,
        roll and (SIDES.index(roll.side), roll.dice_total),
    )
    results, turns, *spreads = (Counter() for _ in range(4))
    for end, chance in ends.items():
        for counter, value in zip((results, turns, *spreads), end, strict=True):
            counter[value] += chance
    odds = rules.odds(tally, state, orders, roll)
    assert odds.method == "exact"
    assert [getattr(odds, it) for it in RESULTS] == pytest.approx(
        [results[it] for it in RESULTS], abs=1e-9
    )
    assert odds.expected_turns == pytest.approx(sum(n * p for n, p in turns.items()), abs=1e-9)
    for name, spread in zip(SIDES, spreads, strict=True):
        assert dict(odds.spread[name]) == pytest.approx(dict(spread), abs=1e-9)


@pytest.mark.parametrize("seed", range(10))
def test_the_simulation_agrees_with_the_exact_odds(seed):
    scenario = small_battle(Random(seed))
    exact = scenario.rules.odds(*position_of(scenario))
    sampled = simulated_odds(Fight(*position_of(scenario), None))
    for name in RESULTS:
        assert getattr(sampled, name) == pytest.approx(getattr(exact, name), abs=2 * sampled.margin)
    assert sampled.expected_standing == pytest.approx(exact.expected_standing, abs=0.3)


@pytest.mark.slow
def test_dragons_are_simulated_as_the_rules_play_them():
    attacker = side(("A", 3_000), dragons=dragons(Ash="large", Cinder="teenage"))
    scenario = by_morale(attacker, side(("D", 4_500), scorpions=1), morale_start=40)
    odds = scenario.rules.odds(*position_of(scenario))
    played = RuleSystem.odds(scenario.rules, *position_of(scenario))
    assert (odds.method, odds.margin) == ("simulated", pytest.approx(0.0049))
    assert odds.attacker == pytest.approx(played.attacker, abs=1.5 * played.margin)
    assert odds.expected_standing == pytest.approx(played.expected_standing, rel=0.06)
    assert "simulated" in scenario.foretell().lines[-1]


def for_the_first(turns, points=4):
    return [{"name": "Ford", "points": points, "when": {"side": "defender", "until_turn": turns}}]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("men", "rulings", "method"),
    [
        (9_000, {"bonuses": for_the_first(60)}, "exact"),
        (1_000_000_000, {"bonuses": for_the_first(2_000, 1_000)}, "exact"),
        (9_000, {"morale_start": 1_000, "bonuses": for_the_first(2)}, "exact"),
        (9_000, {"morale_start": 1_000, "bonuses": for_the_first(30)}, "simulated"),
        (1_000_000_000, {"ties": "defender", "winner_percent": 0}, "simulated"),
    ],
)
def test_past_a_size_the_odds_are_simulated(men, rulings, method):
    scenario = by_morale(side(("A", men)), side(("D", 5_000)), **rulings)
    assert scenario.foretell().summary["method"] == method


def test_a_dragon_that_burns_nobody_leaves_the_odds_exact():
    scenario = by_morale(side(("A", 900), dragons=dragons(Egg="infant")), side(("D", 900)))
    odds = scenario.rules.odds(*position_of(scenario))
    assert (odds.method, odds.attacker) == ("exact", pytest.approx(0.5))
