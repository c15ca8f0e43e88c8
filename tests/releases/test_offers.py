"""Each command, flag, setting, task and Python name of a release is still there."""

import json
import subprocess
import sys
from copy import deepcopy
from importlib import import_module

import pytest

from tests.releases import offers
from tests.releases.test_promises import RELEASES
from warroom import moved

# A property that nothing read. No function, class or argument may be listed here.
WITHDRAWN = {"0.1.0": ["battles.rules.records:Shot.target_side: is gone"]}


@pytest.fixture(scope="module")
def today():
    return offers.offers()


@RELEASES
def test_all_that_it_offered_is_still_offered(release, today):
    breaks = offers.breaks(json.loads((release / "offers.json").read_text()), today)
    assert breaks == WITHDRAWN.get(release.name, [])


@pytest.mark.parametrize("old", [*moved.MOVED, "warroom.home.backups.archive"])
def test_a_moved_module_is_the_same_module_under_its_old_path(old):
    assert import_module(old) is import_module(moved.new_path(old))


def test_an_old_path_works_as_a_programs_first_import():
    program = "from battles.rules import mending; from warroom.errors import Refusal"
    subprocess.run([sys.executable, "-c", f"{program}; mending.Mending()"], check=True)


def test_a_lost_label_task_setting_command_or_flag_is_a_break(today):
    later = deepcopy(today)
    later["app labels"].remove("home")
    later["tasks"].remove("warroom.home.tasks.sweep")
    later["settings"].remove("WARROOM_PROXIES")
    del later["commands"]["audit"]
    later["commands"]["resolve"]["offered"].remove("--format = plain")
    later["commands"]["serve"]["offered"].remove("--port VALUE")
    later["commands"]["serve"]["demanded"].append("--host")
    assert offers.breaks(today, later) == [
        "app labels: home is gone",
        "tasks: warroom.home.tasks.sweep is gone",
        "settings: WARROOM_PROXIES is gone",
        "commands: audit is gone",
        "warroom resolve: --format = plain is gone",
        "warroom serve: --port VALUE is gone",
        "warroom serve: --host is now required",
    ]


def test_a_lost_or_changed_python_name_is_a_break(today, monkeypatch):
    monkeypatch.delattr("battles.rules.sides.SIDES")
    monkeypatch.delattr("battles.rules.sides.Ending.when_beaten")
    monkeypatch.setattr("battles.rules.sides.Ending.beaten", lambda self: ())
    monkeypatch.setattr("battles.rules.sides.enemy_of", lambda side, rules: side)
    lost = {"battles.rules.no_module:play": "", "battles.rules.sides:Ending.no_field": None}
    assert offers.breaks(today | {"python": today["python"] | lost}, today) == [
        "battles.rules.sides:Ending.beaten: is no longer a value",
        "battles.rules.sides:Ending.when_beaten: is gone",
        "battles.rules.sides:SIDES: is gone",
        "battles.rules.sides:enemy_of: rules is now required",
        "battles.rules.no_module:play: is gone",
        "battles.rules.sides:Ending.no_field: is gone",
    ]


@pytest.mark.parametrize(
    ("then", "now", "faults"),
    [
        ("a, *, b", "a, c=, *, d=, b", []),
        ("a, *, b", "a=, b=", []),
        ("a, b", "b, a", ["a is no longer argument 1", "b is no longer argument 2"]),
        ("a, b=", "a, c=, b=", ["b is no longer argument 2"]),
        ("a, b", "a, *, b", ["b is no longer argument 2"]),
        ("a, *more", "a, b=, *more", ["*args is no longer argument 2"]),
        ("*, a, b=", "*, a", ["b is no longer taken"]),
        ("*, a, **more", "*, a", ["**kwargs is no longer taken"]),
        ("a=, *, b=", "a, *, b", ["a is now required", "b is now required"]),
        ("*, a", "*, a, b", ["b is now required"]),
    ],
)
def test_arguments_may_be_added_only_if_every_old_call_means_the_same(then, now, faults):
    assert list(offers.argument_breaks(then, now)) == faults
