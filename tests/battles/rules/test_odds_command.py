import json

import pytest

from battles.scenarios.files import parse_scenario
from tests.battles.rules.notation import side
from tests.commands import ROOT, warroom

EXAMPLES = ROOT / "docs" / "examples"
EVEN = {"kind": "field", "attacker": side(("Tully", 90_000)), "defender": side(("Frey", 90_000))}


def test_odds_ignore_dice_and_need_no_data_folder(tmp_path):
    path, folder = tmp_path / "even.json", tmp_path / "data"
    path.write_text(json.dumps(EVEN | {"dice": [21]}))
    done = warroom("odds", path, EXAMPLES / "breach.json", "--json", folder=folder)
    battle, breach = map(json.loads, done.stdout.splitlines())
    assert battle["attacker"] == pytest.approx(battle["defender"])
    assert battle["method"] == breach["method"] == "exact"
    assert {"draw", "expected_turns", "expected_standing", "seconds"} <= set(battle)
    assert breach["attacker"] + breach["defender"] == pytest.approx(1)
    assert not folder.exists()


def test_a_file_with_no_odds_fails_the_command_but_the_others_are_answered(tmp_path):
    done = warroom("odds", EXAMPLES / "starve-out.json", EXAMPLES / "naval.json", folder=tmp_path)
    assert done.returncode == 1
    assert "starve-out.json: kind: starve_out rolls no dice" in done.stderr
    assert "Expected ships standing" in done.stdout


def test_simulated_odds_say_so_with_their_margin():
    lines = parse_scenario(EVEN | {"rulings": {"unit_basis": "each_turn"}}).foretell().lines
    assert "simulated" in lines[-1]
    assert "within 0.5 points" in lines[-1]


def test_a_slim_chance_is_not_rounded_away():
    lines = parse_scenario(EVEN | {"defender": side(("Frey", 50_000))}).foretell().lines
    assert lines[:2] == ["The attacker wins: over 99.9%", "The defender wins: under 0.1%"]
