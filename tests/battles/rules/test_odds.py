"""The odds against the real engine, and against icepool."""

import random
from collections import Counter
from math import sqrt
from statistics import fmean, pstdev

import icepool
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battles.dice.listed import ListedDice
from battles.rules import shares
from battles.rules.engine import clash_roll, play_turn, rolls_first
from battles.rules.odds import battle_odds, breach_odds
from battles.rules.odds import shares as many_shares
from battles.rules.odds.fight import Fight
from battles.rules.odds.simulation import simulated_odds
from battles.rules.odds.table import table_odds
from battles.rules.records import Bonus
from battles.rules.sides import SIDES
from battles.rules.siege import Wall, breach
from battles.rules.state import start
from battles.scenarios.files import parse_scenario
from tests.battles.rules.every_roll import every_end
from tests.battles.rules.notation import dragons, side
from tests.battles.rules.with_icepool import icepool_odds
from tests.cast import refused
from warroom.core.rulings import Rulings

RESULTS = (*SIDES, "draw")


class SeededDice:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def roll(self, address, faces):
        return self.random.randint(1, faces)


def battle(attacker, defender, kind="field", homeland=None, **rulings):
    sides = {"attacker": attacker, "defender": defender}
    scenario = parse_scenario({"kind": kind, "homeland": homeland, "rulings": rulings, **sides})
    return scenario.tally(), scenario.standing_orders()


def fleet(*forces, **extras):
    listed = [{"house": name, "ships": ships, "men": men, "sea": 1} for name, ships, men in forces]
    return {"forces": listed, **extras}


def figures(odds):
    return [*(getattr(odds, it) for it in RESULTS), odds.expected_turns] + [
        odds.expected_standing[it] for it in SIDES
    ]


def figures_of(end, since=0):
    """Those whose means over all ends are the odds' figures."""
    results = [end.ending.result == it for it in RESULTS]
    return [*results, end.turns_played - since, *(end.standing[it] for it in SIDES)]


def small_battle(seed):
    pick = random.Random(seed)
    kind = ("field", "naval", "field", "naval", "archery")[seed % 5]

    def host():
        extras = {
            "dragons": [
                {"name": name, "size": pick.choice(["large", "teenage", "infant"])}
                for name in "AB"[: pick.randint(0, 2)]
            ],
            "scorpions": pick.randint(0, 1),
            "retreat_at": pick.choice([None, 2, 6]),
        }
        houses = pick.sample("XYZ", pick.randint(1, 2))
        ships = {house: pick.randint(8, 14) // len(houses) for house in houses}
        if kind == "naval":
            return fleet(*((it, n, pick.randint(n, 3 * n)) for it, n in ships.items()), **extras)
        return side(*((it, 2 * n) for it, n in ships.items()), **extras)

    return battle(
        host(),
        host(),
        kind,
        die_faces=3,
        dice_per_roll=1,
        ties=pick.choice(["reroll", "defender"]),
        unit_percent=pick.randint(30, 50),
        fodder_percent=pick.choice([0, 30, 60]),
        unit_basis=pick.choice(["start", "start", "each_turn"]),
        fodder_spares_last_man=pick.random() < 0.3,
        allied_losses=pick.choice(["proportional", "equal"]),
        troop_step=pick.randint(7, 12),
        troop_points=1,
        troop_bonus=pick.choice(["live", "live", "start"]),
        large_dragon_burns=4,
        teenage_dragon_burns=2,
        infant_dragon_burns=pick.randint(0, 1),
        scorpion_dice=1,
        scorpion_hits_on=3,
        hits_to_down=pick.randint(1, 2),
        men_per_ship=3,
        naval_bonuses=pick.choice(["sea", "all", "all"]),
        archer_percent=60,
    )


@pytest.mark.parametrize("seed", range(60))
def test_odds_are_those_of_every_run_of_dice(seed):
    tally, orders = small_battle(seed)
    state, dice, roll = start(tally), SeededDice(seed), None
    if seed % 2 and not (later := play_turn(tally, state, dice, orders)[0]).ending:
        state = later
    if seed % 3 == 0:
        roll = clash_roll(tally, state, dice, rolls_first(state.turns_played + 1))
    ends = every_end(tally, state, orders, roll.dice if roll else ())
    expected = sum(np.array(figures_of(end, state.turns_played)) * chance for end, chance in ends)
    fight = Fight(tally, state, orders, roll)
    assert fight.most_turns() >= max(end.turns_played for end, _ in ends) - state.turns_played
    for odds in battle_odds(tally, state, orders, roll), table_odds(fight):
        assert (odds.method, odds.margin) == ("exact", 0)
        assert figures(odds) == pytest.approx(expected, abs=1e-9)
        for it in SIDES:
            spread = Counter()
            for end, chance in ends:
                spread[end.standing[it]] += chance
            assert [troops for troops, _ in odds.spread[it]] == sorted(spread)
            assert dict(odds.spread[it]) == pytest.approx(spread, abs=1e-9)


def seeded_battle(kind, changes):
    attacker = {
        "dragons": dragons(Ash="large", Ember="teenage", Spark="infant"),
        "commanders": [{"name": "Daemon"}, {"name": "Corlys"}],
    }
    defender = {"scorpions": 2, "royal": True, "commanders": [{"name": "Otto", "title": "hand"}]}
    if kind == "naval":
        attacker = fleet(("Velaryon", 70, 7_000), ("Celtigar", 30, 900), **attacker)
        defender = fleet(("Redwyne", 90, 2_000), ("Hightower", 40, 4_000), **defender)
    else:
        attacker = side(("Velaryon", 8_000), ("Celtigar", 2_500), **attacker)
        defender = side(("Hightower", 12_000, {"native": True}), **defender)
    if changes.get("unit_basis") == "each_turn":  # or the last few men fight on for many turns
        attacker["retreat_at"], defender["retreat_at"] = 1_000, 1_500
    return battle(attacker, defender, kind, 2, **{"unit_percent": 30} | changes)


CHANGES = [
    ("field", {}),
    ("field", {"die_faces": 12}),
    ("field", {"dice_per_roll": 1}),
    ("field", {"die_faces": 2, "royal_points": 0, "crown_points": 2, "ties": "defender"}),
    ("field", {"unit_percent": 50}),
    ("field", {"fodder_percent": 60}),
    ("field", {"unit_basis": "each_turn"}),
    ("field", {"fodder_percent": 90, "fodder_spares_last_man": True}),
    ("field", {"troop_step": 1_000}),
    ("field", {"troop_points": 20}),
    ("field", {"troop_points": 20, "troop_bonus": "start"}),
    ("field", {"commander_points": 6}),
    ("field", {"crown_points": 10}),
    ("field", {"commander_points": 3, "commander_bonus": "per_die"}),
    ("field", {"royal_points": 10}),
    ("field", {"large_dragon_burns": 3_000}),
    ("field", {"teenage_dragon_burns": 2_000}),
    ("field", {"infant_dragon_burns": 1_000}),
    ("field", {"large_dragon_burns": 2_000, "scorpion_dice": 5}),
    ("field", {"large_dragon_burns": 2_000, "scorpion_hits_on": 25}),
    ("field", {"large_dragon_burns": 2_000, "hits_to_down": 3}),
    ("archery", {}),
    ("archery", {"archer_percent": 90}),
    ("naval", {}),
    ("naval", {"men_per_ship": 400}),
    ("naval", {"naval_bonuses": "all", "troop_step": 500}),
    ("naval", {"naval_bonuses": "all", "troop_step": 500, "allied_losses": "equal"}),
]
every_change = pytest.mark.parametrize(
    ("kind", "changes"), CHANGES, ids=["-".join([kind, *changes]) for kind, changes in CHANGES]
)


@every_change
def test_battles_that_the_engine_plays_bear_out_the_odds(kind, changes):
    tally, orders = seeded_battle(kind, changes)
    dice, played = SeededDice(1), []
    for _ in range(200):
        state = start(tally)
        while not state.ending:
            state, _ = play_turn(tally, state, dice, orders)
        played.append(figures_of(state))
    odds = battle_odds(tally, retreat_at=orders)
    assert odds.method == "exact"
    for expected, seen in zip(figures(odds), zip(*played, strict=True), strict=True):
        # The floor is for an outcome so rare that no battle showed it.
        assert fmean(seen) == pytest.approx(expected, abs=4 * max(pstdev(seen), 0.1) / sqrt(200))


@every_change
def test_simulated_odds_are_near_the_exact_ones(kind, changes):
    tally, orders = seeded_battle(kind, changes)
    exact = figures(battle_odds(tally, retreat_at=orders))
    odds = simulated_odds(Fight(tally, start(tally), orders, None))
    assert odds.margin < 0.006
    assert figures(odds)[:3] == pytest.approx(exact[:3], abs=2 * odds.margin)
    assert figures(odds)[3:] == pytest.approx(exact[3:], rel=0.05)


@pytest.mark.parametrize(
    ("attacker", "defender"),
    [
        (side(("Tully", 16_000, {"strength": 4})), side(("Frey", 9_000), ("Bolton", 11_000))),
        (side(("Tully", 9_000), retreat_at=4_000), side(("Frey", 8_000), retreat_at=5_000)),
        (
            side(("Tully", 2_000), dragons=dragons(A="teenage", B="large"), scorpions=1),
            side(("Frey", 2_500), dragons=dragons(C="large", D="infant"), scorpions=3),
        ),
    ],
)
def test_icepool_agrees(attacker, defender):
    theirs = icepool_odds({"kind": "field", "attacker": attacker, "defender": defender})
    tally, orders = battle(attacker, defender)
    odds = battle_odds(tally, retreat_at=orders)
    for name, figure in theirs.items():
        assert getattr(odds, name) == pytest.approx(figure, abs=1e-9)


@pytest.mark.parametrize("engines", [0, 7, 100])
@pytest.mark.parametrize(
    "rulings", [Rulings(), Rulings(die_faces=6, wall_dice=1, assault_dice=4), Rulings(wall_dice=10)]
)
def test_a_breach_agrees_with_icepool_and_the_engine(engines, rulings):
    wall = Wall(siege_level=4, engines=(Bonus(name="Ram", amount=engines, source=""),))
    odds, die = breach_odds(wall, rulings), icepool.d(rulings.die_faces)
    theirs = (rulings.assault_dice @ die + engines > rulings.wall_dice @ die + 4).probability(True)
    assert [odds.attacker, odds.defender, odds.draw] == pytest.approx(
        [theirs, 1 - theirs, 0], abs=1e-12
    )
    dice = SeededDice(1)
    seen = fmean(breach(wall, rulings, dice).winner == "attacker" for _ in range(1_000))
    assert seen == pytest.approx(odds.attacker, abs=0.05)


@pytest.mark.parametrize("share", ["share_equally", "share_proportionally"])
@settings(deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 12), min_size=1, max_size=6))
def test_allies_share_a_loss_as_the_engine_shares_it(share, ships):
    losses = np.arange(sum(ships) + 1)
    ours = getattr(many_shares, share)(losses, np.tile(np.array(ships)[:, None], len(losses)))
    theirs = [getattr(shares, share)(loss, dict(enumerate(ships))) for loss in losses.tolist()]
    assert ours.T.tolist() == [[it[house] for house in range(len(ships))] for it in theirs]


def test_a_battle_that_is_over_is_certain():
    tally, orders = battle(side(("Tully", 100)), side(("Frey", 5)))
    end, _ = play_turn(tally, start(tally), ListedDice([20, 20, 20, 1, 1, 1]), orders)
    odds = battle_odds(tally, end)
    assert figures(odds) == [1, 0, 0, 0, 99, 0]
    assert odds.spread == {"attacker": [(99, 1)], "defender": [(0, 1)]}


FLIGHT = {"dragons": [{"name": "Wyrm", "size": "large"}] * 30, "scorpions": 2}


@pytest.mark.parametrize(
    ("extras", "rulings"),
    [
        ({}, {"unit_basis": "each_turn"}),
        (FLIGHT, {"large_dragon_burns": 7}),
        (FLIGHT, {"large_dragon_burns": 7, "hits_to_down": 20}),
    ],
)
def test_past_the_limits_an_even_battle_is_simulated_as_even_and_repeats(extras, rulings):
    tally, _ = battle(
        side(("Tully", 90_000), **extras), side(("Frey", 90_000), **extras), **rulings
    )
    odds = battle_odds(tally)
    assert odds.method == "simulated"
    assert odds.margin == pytest.approx(0.0049)
    assert odds.attacker == pytest.approx((1 - odds.draw) / 2, abs=2 * odds.margin)
    assert odds == battle_odds(tally)


@pytest.mark.parametrize(("houses", "ships"), [(200, 1_000), (2, 1_000_000_000)])
def test_uneven_fleets_past_every_limit_are_refused(houses, ships):
    armada = fleet(*((f"House {it}", ships, 5_001 + it) for it in range(houses)))
    tally, _ = battle(armada, armada, "naval", naval_bonuses="all", unit_percent=1)
    with refused("past_limit"):
        battle_odds(tally)


def test_a_level_six_wall_has_no_odds():
    with refused("level_six"):
        breach_odds(Wall(siege_level=6), Rulings())
