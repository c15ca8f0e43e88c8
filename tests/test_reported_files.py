"""Inputs that were once read wrongly, kept in the folder that WARROOM_CASES names."""

import os
from pathlib import Path

import pytest

from battles.dice.typed import read_dice
from battles.posts.styles import STYLES
from battles.scenarios.files import read_scenario
from ledgers.sheets.importing import import_sheet
from ledgers.sheets.lists import read_list, totals
from ledgers.sheets.reading import read_sheet
from tests.cast import refused
from warroom.accounts.models import Member

pytestmark = [pytest.mark.shared, pytest.mark.django_db]

REPORTED = Path(os.environ.get("WARROOM_CASES", "no such folder")) / "reported"


def reported(number):
    [path] = REPORTED.glob(f"{number}-*")
    return path


@pytest.fixture
def bring():
    staff = Member.objects.create_user("maester", is_staff=True)

    def run(number):
        sheet = read_sheet(reported(number).read_bytes())
        return import_sheet(actor=staff, sheet=sheet, reason="Reported")

    assert run("00").is_saved
    return run


@pytest.mark.parametrize(
    ("number", "wanted", "unwanted"),
    [
        ("01", "Storm's Rest garrison: men 800 → 900", "New "),
        ("02", "New place Sandhold, in Dorne", "Region"),
        ("03a", "New castle of Stark: Greywater", "New character"),
        ("03b", "New character Edwyn Snow of Stark", "New House"),
        ("03c", "New army of Stark at Winterfell: First Host", "New House"),
        ("04a", "New place Marsh camp, in The North", "Uncharted"),
        ("04b", "New army of Stark at Winterfell: Second Host", "New House"),
        ("04c", "ships 0 → 4", "Forces"),
        ("05", "New House Glenn", "Total"),
        ("06a", "men 40,000 → 41,000", "New "),
        ("06b", "New character Edwyn Snow of Stark", "House Stark"),
        ("07", "men 40,000 → 41,000", "New "),
        ("09b", "New House Волков", "Â"),
        ("10", "Oswin: state dead", "title"),
    ],
)
def test_a_sheet(bring, number, wanted, unwanted):
    outcome = bring(number)
    changes = "\n".join(outcome.changes)
    assert (outcome.faults, wanted in changes, unwanted in changes) == ([], True, False), changes


def test_a_row_with_more_cells_than_headings(bring):
    assert [it.row for it in bring("08").faults] == [2]


def test_mac_roman_gets_a_warning(bring):
    assert "save it as UTF-8" in bring("09a").notes[0]


def test_lists():
    assert totals(read_list(reported("11a").read_text())) == {"men": 500}
    with refused("bad_line", "2 dragons"):
        read_list(reported("11b").read_text())


def test_dice():
    assert [read_dice(it) for it in reported("12").read_text().splitlines()] == [[5, 10, 8]] * 2


def test_a_name_like_an_address():
    post = "\n".join(read_scenario(reported("14")).play("1", STYLES["markdown"]).lines)
    assert "www" in post
    assert "www." not in post
