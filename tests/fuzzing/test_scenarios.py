"""Scenario files of every kind, changed a little."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battles.posts.splitting import size_of
from battles.posts.styles import STYLES
from battles.scenarios.files import KINDS, parse_scenario
from tests.fuzzing.harness import answer, fuzz, mutated, spliced
from tests.limits.samples import SCENARIOS, as_file
from warroom.core.files import decode, parse_json
from warroom.core.rulings import Rulings

pytestmark = pytest.mark.slow

EVERY_RULING = {"rulings": Rulings().model_dump()}
LISTED = {"dice": [3, 17, 9, 12, 5, 20, 1, 8, 14] * 20, "coins": ["heads", "tails", "tails"]}
EXAMPLES = [*SCENARIOS.values(), SCENARIOS["field"] | {"kind": "archery"}]
EXAMPLES += [SCENARIOS["joust"] | {"kind": it} for it in ("duel", "melee", "archery_contest")]


def scenario_in(content):
    return parse_scenario(parse_json(decode(content)))


def originals(kind):
    plain = [it for it in EXAMPLES if it["kind"] == kind]
    listed = {"dice": [5, 1, 4, 4] * 5} if kind == "duel" else LISTED  # a blow's dice are d5
    return [it | more for it in plain for more in ({}, EVERY_RULING, listed)]


@pytest.mark.parametrize("kind", KINDS)
def test_the_originals_play(kind):
    assert {scenario_in(as_file(it)).play("seed").summary["kind"] for it in originals(kind)} == {
        kind
    }


@pytest.mark.parametrize("kind", KINDS)
@fuzz(25)
@given(data=st.data(), style=st.sampled_from(list(STYLES.values())))
def test_a_changed_scenario_plays_or_is_refused(kind, data, style):
    scenario = answer(scenario_in, as_file(data.draw(mutated(originals(kind)))))
    if played := scenario and answer(scenario.play, "seed", style):
        assert json.loads(json.dumps(played.summary, allow_nan=False))["kind"] == scenario.kind
        assert size_of("\n".join(played.lines)) > 0


@fuzz(25)
@given(mutated([it | EVERY_RULING for it in EXAMPLES]))
def test_its_odds_add_up_or_are_refused(data):
    scenario = answer(scenario_in, as_file(data))
    if odds := scenario and answer(scenario.foretell):
        wins = odds.summary.get("wins") or [odds.summary["attacker"], odds.summary["defender"]]
        assert sum(wins) + odds.summary["draw"] == pytest.approx(1)


_JSON = [b'"', b"\\", b"[", b"}", b"1e999", b"NaN", b"-", b".000", b"\\ud800", b"\xef\xbb\xbf"]


@fuzz(100)
@given(st.sampled_from(EXAMPLES).flatmap(lambda it: spliced(as_file(it), _JSON)))
def test_damaged_json_reads_as_python_reads_it_or_is_refused(content):
    if (data := answer(lambda: parse_json(decode(content)))) is not None:
        assert data == json.loads(decode(content))
