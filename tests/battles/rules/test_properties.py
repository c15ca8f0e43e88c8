from collections import Counter
from itertools import cycle

from hypothesis import given
from hypothesis import strategies as st

from battles.dice.derived import DerivedDice
from battles.rules.engine import play_turn
from battles.rules.shares import share_equally, share_proportionally
from battles.rules.sides import SIDES
from battles.rules.state import start
from battles.scenarios.files import parse_scenario
from tests.battles.rules.strategies import battles

allies = st.dictionaries(st.sampled_from("ABCDEa"), st.integers(0, 40), min_size=1)


@given(battles, st.text(max_size=4))
def test_every_battle_ends_with_each_house_accounted_for(data, seed):
    scenario = parse_scenario(data)
    tally, lost = scenario.tally(), Counter()
    state = start(tally)
    while not state.ending:
        before = sum(state.standing.values())
        state, record = play_turn(tally, state, DerivedDice(seed), scenario.standing_orders())
        assert sum(state.standing.values()) < before
        for loss in (*record.clash, *(burning.loss for burning in record.dragonfire)):
            lost.update({(loss.side, share.house): share.men for share in loss.houses})
    for side in SIDES:
        for force in tally.host(side).forces:
            survivors = state.hosts[side].men[force.house]
            assert 0 <= survivors == force.men - lost[side, force.house]


@given(battles)
def test_a_battle_replays_from_the_dice_that_it_reports(data):
    played = parse_scenario(data).play("seed").summary
    dice = [die for turn in played["turns"] for die in turn["dice"]]
    assert parse_scenario(data | {"dice": dice}).play("another seed").summary == played


@given(allies, st.integers(0, 200))
def test_equal_shares_are_the_losses_dealt_one_at_a_time(standing, loss):
    dealt = dict.fromkeys(standing, 0)
    order = cycle(sorted(standing, key=lambda house: (-standing[house], house)))
    while sum(dealt.values()) < min(loss, sum(standing.values())):
        house = next(order)
        dealt[house] += dealt[house] < standing[house]
    assert share_equally(loss, standing) == dealt


@given(allies, st.integers(0, 200))
def test_proportional_shares_add_up_and_are_within_a_man_of_exact(standing, loss):
    total, shares = sum(standing.values()), share_proportionally(loss, standing)
    assert sum(shares.values()) == min(loss, total)
    for house, men in standing.items():
        assert abs(shares[house] * total - men * min(loss, total)) < max(total, 1)


def test_equal_remainders_go_to_most_men_and_then_by_code_point():
    assert share_proportionally(2, {"b": 1, "a": 3}) == {"a": 2, "b": 0}
    assert share_proportionally(1, {"a": 5, "Z": 5}) == {"Z": 1, "a": 0}
