"""The exact odds with a forum's own bonuses, against the engine playing every run of dice."""

import random

import pytest

from battles.rules.engine import clash_roll, play_turn, rolls_first
from battles.rules.odds import battle_odds
from battles.rules.odds.fight import Fight
from battles.rules.odds.simulation import simulated_odds
from battles.rules.odds.table import table_odds
from battles.rules.state import start
from battles.rules.tally import Tally
from tests.battles.rules.every_roll import every_end
from tests.battles.rules.test_odds import SeededDice, figures, figures_of

BONUSES = [
    {"name": "Ford", "points": 2, "when": {"side": "defender", "ground": "ford", "until_turn": 2}},
    {"name": "Charge", "points": 1, "when": {"house": "Lions", "until_turn": 3}},
    {"name": "Slow", "points": -1, "when": {"side": "attacker", "until_turn": 1}},
    {"name": "Knights", "points": 1, "per": {"good": "knights", "count": 2, "at_most": 2}},
    {"name": "Desperate", "points": 1, "when": {"outnumbered": True}},
]


def small_battle(seed):
    pick = random.Random(seed)

    def host(house):
        force = {"house": house, "men": pick.randint(20, 30), "ships": pick.randint(5, 7)}
        return {"forces": [force], "goods": {"knights": pick.randint(0, 3)}}

    rulings = {
        "bonuses": BONUSES,
        "die_faces": 5,
        "dice_per_roll": 1,
        "unit_percent": 25,
        "troop_step": 15,
        "troop_points": 1,
        "naval_bonuses": "all",
        "troop_bonus": ("live", "live", "start")[seed % 3],
        "unit_basis": pick.choice(["start", "each_turn"]) if seed % 2 else "start",
        "ties": pick.choice(["reroll", "defender"]),
    }
    kind = "naval" if seed % 2 else "field"
    sides = {"attacker": host("Lions"), "defender": host("Wolves")}
    return Tally(kind=kind, ground="Ford", rulings=rulings, **sides)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("played", range(4))
def test_the_odds_are_exact_from_any_position(seed, played):
    tally, dice = small_battle(seed), SeededDice(seed)
    state = start(tally, turns_played=max(played - 1, 0))  # as after a change of shape
    if played:
        state, _ = play_turn(tally, state, dice, {})
    roll = clash_roll(tally, state, dice, rolls_first(played + 1)) if seed > 2 else None
    ends = every_end(tally, state, {}, roll.dice if roll else ())
    weighted = ([chance * it for it in figures_of(end, played)] for end, chance in ends)
    expected = pytest.approx([sum(it) for it in zip(*weighted, strict=True)])

    odds = battle_odds(tally, state, {}, roll)
    assert (odds.method, figures(odds)) == ("exact", expected)
    assert figures(table_odds(Fight(tally, state, {}, roll))) == expected


def test_simulated_odds_count_them_too():
    tally = small_battle(0)
    simulated = simulated_odds(Fight(tally, start(tally), {}, None))
    assert simulated.attacker == pytest.approx(
        battle_odds(tally).attacker, abs=2 * simulated.margin
    )
