from collections import Counter

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from battles.dice.derived import DerivedDice
from battles.rules.bouts import events
from battles.rules.bouts.fighting import fight
from battles.rules.bouts.odds import wins
from battles.rules.brackets import draw_lots
from battles.scenarios.files import parse_scenario
from tests.cast import refused
from warroom.core.contest_rulings import ContestRulings


def scenario(kind, *skills, **more):
    entrants = [{"name": name, "skill": it} for name, it in zip("ABCD", skills, strict=False)]
    return parse_scenario({"kind": kind, "entrants": entrants, **more})


def played(*arguments, **more):
    return scenario(*arguments, **more).play("unused").summary


@pytest.mark.parametrize(
    ("lead", "points"), [(5, 0), (6, 1), (15, 1), (16, 3), (24, 3), (-6, -1), (-24, -3)]
)
def test_what_a_lead_scores_in_a_tilt(lead, points):
    dice = [10] * 6 + [20, 20, 20, 1, 1, 1]
    first, second = played("joust", lead, 0, dice=dice, stakes="blunted")["rounds"][0]["points"]
    assert first - second == points


@pytest.mark.parametrize(
    ("die", "fate"),
    [(1, "dead"), (2, "maimed"), (3, "maimed"), (4, "wounded"), (20, "wounded"), (21, "unhurt")],
)
def test_an_unhorsed_rider_rolls_on_the_injury_table(die, fate):
    result = played("joust", 0, 25, dice=[10] * 6 + [die])
    assert (result["winner"], result["ending"], result["fates"]) == ("B", "unhorsed", {"A": fate})
    assert result["rounds"] == [{"scores": [30, 55], "points": [0, 0]}]


def test_level_riders_ride_on_and_one_beaten_on_points_meets_no_fate():
    result = played("joust", 0, 0, dice=[10] * 48 + [10, 10, 16, 10, 10, 10])
    assert (len(result["rounds"]), result["winner"], result["fates"]) == (9, "A", {})


def test_a_tie_in_a_duel_draws_no_damage():
    result = played("duel", 0, 0, dice=[7, 7, 1, 2, 5, 5, 50], rulings={"stamina": 8})
    assert [it["stamina"] for it in result["rounds"]] == [[8, 8], [0, 8]]


def test_a_melee_puts_out_all_who_are_lowest_unless_that_is_everyone():
    result = played("melee", 0, 0, 0, dice=[4, 4, 4, 2, 9, 2, 1, 90])
    assert result["rounds"] == [{"out": []}, {"out": ["A", "C"]}]
    assert result["fates"] == {"A": "dead", "C": "unhurt"}


def test_each_arrow_adds_skill_and_only_the_best_shoot_on():
    dice = [50, 50, 51, 51, 51, 51, 9, 10, 3, 1, 9]
    archery = scenario("archery_contest", 1, 0, 0, dice=dice, rulings={"arrows": 2})
    result = archery.play("unused").summary
    assert (result["totals"], result["winner"]) == ([102] * 3, "B")
    assert fight(archery, archery.rulings, archery.dice_source("")).runners_up == (0,)


@pytest.mark.parametrize(
    ("kind", "more", "words"),
    [
        ("melee", {"stakes": "to_the_death"}, "stakes"),
        ("archery_contest", {"stakes": "blunted"}, "stakes"),
        ("duel", {"entrants": [{"name": "A"}] * 2}, "must differ"),
        ("joust", {"entrants": [{"name": it} for it in "ABC"]}, "has two"),
        ("melee", {"entrants": [{"name": str(it)} for it in range(129)]}, "128"),
        ("duel", {"rulings": {"duel_faces": 1}}, "must end"),
        ("duel", {"rulings": {"damage_dice": 0}}, "must end"),
        ("joust", {"rulings": {"hit_points": 0}}, "must end"),
        ("joust", {"rulings": {"joust_dice": 1, "joust_faces": 4}}, "must end"),
        ("joust", {"rulings": {"lance_lead": 30}}, "unhorse_lead: It cannot be below"),
    ],
)
def test_what_is_refused(kind, more, words):
    with refused("bad_scenario", words):
        scenario(kind, 0, 0, **more)


def test_dice_that_run_out_or_decide_nothing_are_refused():
    with refused("too_few_dice", "of B's duel roll"):
        played("duel", 0, 0, dice=[3])
    with refused("past_limit"):
        played("duel", 0, 0, dice=[3] * 2_002)
    with refused("no_odds"):
        scenario("melee", 0, 0).foretell()


@pytest.mark.parametrize("edge", [0, 1, -3])
def test_a_second_library_gives_the_same_odds(edge):
    lead = icepool.d6 - icepool.d6 + edge

    def tilt(number, ahead, lead):
        if abs(ahead) == 99 or (number == 2 and ahead):
            return number, ahead
        gain = [0, 0, 1, 3, 3][abs(lead)] * (1 if lead > 0 else -1) if abs(lead) < 5 else None
        return (2, 99 if lead > 0 else -99) if gain is None else (min(number + 1, 2), ahead + gain)

    def blow(own, other, lead, damage):
        if not (own and other and lead):
            return own, other
        return (own, max(other - damage, 0)) if lead > 0 else (max(own - damage, 0), other)

    joust = icepool.Die([(0, 0)]).map(lambda it, by: tilt(*it, by), lead, star=False, repeat="inf")
    duel = icepool.Die([(7, 7)]).map(
        lambda it, *dice: blow(*it, *dice), lead, 2 @ icepool.d3, star=False, repeat="inf"
    )
    rulings = {"joust_dice": 1, "joust_faces": 6, "hit_lead": 2, "lance_lead": 3, "tilts": 2}
    rulings |= {"unhorse_lead": 5, "duel_faces": 6, "stamina": 7, "damage_faces": 3}
    expected = {"joust": joust.marginals[1] > 0, "duel": duel.marginals[0] > 0}
    for kind, first_wins in expected.items():
        odds = scenario(kind, edge, 0, rulings=rulings).foretell().summary["wins"]
        assert odds[0] == pytest.approx(float(first_wins.probability(True)), abs=1e-12)


@pytest.mark.parametrize("kind", ["joust", "duel"])
def test_bouts_that_are_played_agree_with_the_odds(kind):
    bout, rulings = scenario(kind, 3, 0), ContestRulings()
    won = sum(fight(bout, rulings, DerivedDice(str(it))).winner == 0 for it in range(600))
    assert won / 600 == pytest.approx(wins(bout, rulings)[0], abs=0.05)


@given(st.integers(2, 128))
def test_byes_come_only_in_the_first_round_and_everyone_but_one_is_beaten(drawn):
    due = events.meetings("joust", drawn, [])
    assert sorted(lot for lots in due for lot in lots) == list(range(drawn))
    assert all(due)
    for _ in range(events.stages_in("joust", drawn) - 1):
        due = events.meetings("joust", drawn, [lots[0] for lots in due])
        assert {len(lots) for lots in due} == {2}
    assert len(due) == 1


def test_every_order_of_the_draw_is_as_likely():
    draws = Counter("".join(draw_lots("abc", DerivedDice(str(it)))) for it in range(1_200))
    assert len(draws) == 6
    assert all(160 < it < 240 for it in draws.values())


def test_runners_up_who_are_level_share_the_second_prize():
    melee = scenario("melee", 0, 0, 0, dice=[1, 1, 9], stakes="blunted")
    fit = dict(enumerate(melee.entrants))
    final = events.play_match(
        "melee", "blunted", (0, 1, 2), fit, melee.rulings, melee.dice_source("")
    )
    assert events.winnings(final, 100, 25) == {2: 100, 0: 12, 1: 12}
