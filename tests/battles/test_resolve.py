import json

import pytest

from battles.scenarios.files import read_scenario
from tests.battles.rules.notation import side
from tests.cast import refused
from tests.commands import ROOT, warroom

SKIRMISH = {"kind": "field", "attacker": side(("Peñaflor", 900)), "defender": side(("Frey", 800))}


@pytest.fixture
def save(tmp_path):
    def write(content, name="battle.json", encoding="utf-8"):
        text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
        (tmp_path / name).write_text(text, encoding)
        return tmp_path / name

    return write


def test_a_seed_repeats_and_no_data_folder_is_made(save, tmp_path):
    path, folder = save(SKIRMISH), tmp_path / "data"
    one, two = warroom(
        "resolve", path, path, "--json", "--seed", 7, folder=folder
    ).stdout.splitlines()
    assert one == two
    assert json.loads(one)["result"] in ("attacker", "defender")
    assert not folder.exists()


def test_one_bad_file_fails_the_command_but_the_others_are_played(save, tmp_path):
    bad = save(SKIRMISH | {"rulings": {"dice_faces": 6}}, "bad.json")
    done = warroom("resolve", bad, tmp_path / "missing.json", save(SKIRMISH), folder=tmp_path)
    assert done.returncode == 1
    assert "bad.json: rulings.dice_faces: Unknown key; did you mean die_faces?" in done.stderr
    assert "missing.json: Cannot read it" in done.stderr
    assert "Traceback" not in done.stderr
    assert "Attacker: Peñaflor 900 men" in done.stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(save, encoding):
    assert read_scenario(save(SKIRMISH, encoding=encoding)).attacker.forces[0].house == "Peñaflor"


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("", "not_json", "line 1, column 1"),
        ('{"kind": "field",}', "not_json", "line 1"),
        ('{"kind": "field", "kind": "naval"}', "not_json", "given twice"),
        ('{"men": 40.000}', "not_json", "ambiguous"),
        ("[" * 100_000, "not_json", "too deeply"),
        ('["\\ud800"]', "not_json", "not a Unicode character"),
        ("[]", "bad_scenario", "one JSON object"),
        ('{"kind": ["field"]}', "bad_scenario", "kind: must be one of"),
        ('{"kind": "field"}', "bad_scenario", "attacker: Field required"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_its_cause(save, text, code, words):
    with refused(code, words):
        read_scenario(save(text))


@pytest.mark.parametrize("men", [True, 1.5, "many", None, -1, 10**12])
def test_men_must_be_a_whole_number(save, men):
    with refused("bad_scenario", "attacker.forces[0].men"):
        read_scenario(save(SKIRMISH | {"attacker": side(("A", men))}))


@pytest.mark.parametrize("path", sorted(ROOT.glob("docs/examples/*.json")), ids=lambda it: it.name)
def test_the_manuals_examples_play(path):
    assert read_scenario(path).play("seed").summary["kind"] == json.loads(path.read_text())["kind"]


def test_names_are_tidied_and_control_characters_refused(save):
    untidy = SKIRMISH | {"attacker": side(("Pen\u0303aflor\nof Dorne ", 9))}
    assert read_scenario(save(untidy)).attacker.forces[0].house == "Peñaflor of Dorne"
    with refused("bad_scenario", "control characters"):
        read_scenario(save(SKIRMISH | {"attacker": side(("Frey\0", 9))}))
