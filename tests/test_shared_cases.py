"""The worked cases that are kept outside the repository, in the folder that WARROOM_CASES names."""

import json
import os
from pathlib import Path

import pytest

from battles.scenarios.files import KINDS, read_scenario
from tests.commands import warroom
from warroom.core.errors import Refusal

pytestmark = pytest.mark.shared

CASES = Path(os.environ.get("WARROOM_CASES", "no such folder")) / "cases"
SHEETS = CASES.parent / "ledger-files"


def cases(sort):
    """A case is refused or for the odds if its folder says so, and otherwise a worked one."""
    files = [
        it
        for it in sorted(CASES.rglob("*.json"))
        if ".expected" not in it.name
        and sort == (it.parent.name if it.parent.name in ("refused", "odds") else "worked")
    ]
    return pytest.mark.parametrize("path", files, ids=lambda path: path.stem)


def cut_to(expected, actual):
    """`actual` without the keys that `expected` does not have, since more keys are welcome."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: cut_to(expected[key], actual[key]) for key in expected if key in actual}
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        return [cut_to(*pair) for pair in zip(expected, actual, strict=True)]
    return actual


@cases("worked")
def test_worked_case(path):
    expected = json.loads(path.with_suffix(".expected.json").read_text())
    actual = json.loads(json.dumps(read_scenario(path).play("unused").summary))
    assert cut_to(expected, actual) == expected


@cases("refused")
def test_refused_case(path):
    assert json.loads(path.read_text())["kind"] in KINDS  # or it is refused for the wrong reason
    with pytest.raises(Refusal):
        read_scenario(path).play("unused")


@cases("odds")
def test_odds_case(path):
    expected = json.loads(path.with_suffix(".expected.json").read_text())
    actual = read_scenario(path).foretell().summary
    for key, figure in expected.items():
        assert actual[key] == pytest.approx(figure, abs=1e-9), key


def sheets_in(folder, *more):
    return pytest.mark.parametrize(
        "path", [*more, *sorted(folder.glob("*"))], ids=lambda it: it.name
    )


@pytest.fixture(scope="module")
def dry_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("empty")
    return lambda path: warroom("import_ledger", path, "--dry-run", "--json", folder=folder)


@sheets_in(SHEETS / "same", *SHEETS.glob("clean.csv"))
def test_ledger_file(path, dry_run):
    result = dry_run(path)
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout) == json.loads((SHEETS / "expected.json").read_bytes())


@sheets_in(SHEETS / "refused")
def test_refused_ledger_file(path, dry_run):
    expected, result = json.loads((SHEETS / "refused.json").read_bytes())[path.name], dry_run(path)
    assert result.returncode == 1
    assert [cut_to(expected, it) for it in json.loads(result.stdout)["errors"]] == [expected]
