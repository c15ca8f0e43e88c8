from copy import deepcopy
from itertools import product

import pytest

from battles.dice.derived import DerivedDice, commitment_to
from battles.proofs.plot import FORMAT, seal_of
from battles.proofs.verifier import verify
from battles.rules.plot_odds import chances_of
from battles.rules.plots import Plan, Step
from tests.cast import refused

PHRASES = ["fire", "ice"]


def step(roll, *totals, skill=0, ends=False):
    rows = [{"up_to": it, "outcome": f"To {it}", "ends_plot": ends} for it in totals]
    return Step(title="Try", roll=roll, skill=skill, outcomes=rows)


def proof(*steps, rolled, ending="played"):
    nobody = dict.fromkeys(("agent", "target_house", "target_character"))
    plan = Plan(title="T", plotter="ned", steps=steps, **nobody)
    rolls = [plan.roll_step(it + 1, DerivedDice("abc", tuple(PHRASES))) for it in range(rolled)]
    return {
        "format": FORMAT,
        "number": 7,
        "seal": seal_of(7, plan, commitment_to("abc"), PHRASES, "salt"),
        "salt": "salt",
        "commitment": commitment_to("abc"),
        "secret": "abc",
        "phrases": PHRASES,
        "plan": plan.model_dump(mode="json"),
        "rolls": [it.model_dump(mode="json") for it in rolls],
        "ending": ending,
    }


def test_chances_count_the_skill_and_give_the_last_row_all_above_it():
    assert chances_of(step("d20", 10, 15, 16, skill=3)) == [0.35, 0.25, 0.4]
    assert chances_of(step("2d20kh1", 10, 20)) == [0.25, 0.75]
    assert chances_of(step("2d20kl1", 10, 20)) == [0.75, 0.25]
    assert chances_of(step("d6", 0, 6, 9)) == [0, 1, 0]


def test_chances_agree_with_counting_every_throw():
    throws = list(product(range(1, 5), repeat=5))
    low = sum(sum(sorted(it[:4])[1:]) - 2 * it[4] <= 3 for it in throws) / len(throws)
    assert chances_of(step("4d4kh3 - 2 * d4", 3, 4)) == pytest.approx([low, 1 - low])


@pytest.mark.parametrize("roll", ["d1000000", "100d1000", "50d20kh3", "d999*d999"])
def test_a_roll_with_too_many_totals_has_no_chances(roll):
    assert chances_of(step(roll, 5, 6)) is None


def test_a_proof_names_its_seal_and_says_if_it_was_cut_short():
    data = proof(step("d100", 50, 100), step("d6", 6), rolled=1, ending="called_off")
    lines = verify(data).lines
    assert "called off before step 2" in lines[0]
    assert f"seal 7 was published as {data['seal']}" in lines[-1]


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        (("plan", "steps", 0, "outcomes", 0, "up_to"), 51, "The seal"),
        (("plan", "steps", 0, "skill"), 1, "The seal"),
        (("plan", "steps", 1, "outcomes", 0, "effect"), {"kind": "kill", "cover": ""}, "The seal"),
        (("phrases", 1), "water", "The seal"),
        (("number",), 8, "The seal"),
        (("secret",), "abd", "The commitment"),
        (("rolls", 0, "total"), 0, "Step 1, total"),
        (("rolls", 1, "outcome"), "Wins", "Step 2, outcome"),
        (("ending",), "called_off", "The ending"),
    ],
)
def test_a_changed_proof_is_refused(path, value, named):
    data = inner = deepcopy(proof(step("d100", 50, 100), step("d6", 6), rolled=2))
    verify(data)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    with refused("proof_differs", named):
        verify(data)


def test_a_proof_cannot_go_on_past_the_end_or_hide_its_last_roll():
    with refused("proof_differs", "over after step 1"):
        verify(proof(step("d6", 6, ends=True), step("d6", 6), rolled=2))
    with refused("proof_differs", "The ending"):
        verify(proof(step("d6", 6), step("d6", 6), rolled=1))
    with refused("not_a_proof"):
        verify(proof(step("d6", 6), rolled=1) | {"plan": {}})
