import io
from itertools import permutations

import pytest
from openpyxl import Workbook

from ledgers.models import House
from tests.cast import Api, fresh, ledger
from tests.ledgers.sheets.bringing import bring, faults


def sworn():
    vassals = House.objects.exclude(liege=None)
    return {it.name: (it.liege.name, it.tax_percent) for it in vassals}


@pytest.mark.parametrize("rows", [*permutations(["Reed,House Umber,10%", "Umber,stark,5"])])
def test_a_liege_may_come_in_any_row(cast, rows):
    bring(cast, "\n".join(["House,Liege,Tax", *rows, "Arryn,,"]))
    assert sworn() == {"Reed": ("Umber", 10), "Umber": ("Stark", 5)}
    assert House.objects.filter(name="Arryn").exists()
    reed = Api().read("ledgers/reed/")
    assert (reed["liege"], reed["tax_percent"]) == ("umber", 10)


def test_two_houses_change_places(cast):
    bring(cast, "House,Liege,Tax\nTully,Stark,10")
    assert bring(cast, "House,Liege\nStark,Tully\nTully,none").is_saved
    assert sworn() == {"Stark": ("Tully", 0)}


@pytest.mark.parametrize(
    ("rows", "at"), [("Reed,Tully\nStark,Reed\nArryn,Stark", 3), ("Stark,Stark", 2)]
)
def test_a_circle_is_refused_at_its_cell(cast, rows, at):
    bring(cast, "House,Liege\nTully,Stark")
    outcome = bring(cast, f"House,Overlord\n{rows}")
    assert faults(outcome) == [(at, "Overlord")]
    assert "Stark would be its own liege" in outcome.faults[0].message
    assert (sworn(), House.objects.count()) == ({"Tully": ("Stark", 0)}, 3)


def test_what_is_no_liege_or_tax_does_not_stop_a_sheet(cast):
    outcome = bring(cast, "House,Men,Liege,Tax,Weekly Income\nReed,5,The Crown,500,lots")
    assert outcome.is_saved
    assert sum("passed over" in it for it in outcome.notes) == 3
    assert faults(bring(cast, "House,Liege,Tax\nReed,Stark,150%")) == [(2, "Tax")]


@pytest.mark.parametrize(("stored", "percent"), [(0.07, 7), (1, 100)])
def test_a_workbooks_percentage(cast, stored, percent):
    book = Workbook()
    book.active.append(["House", "Liege", "Tax %"])
    book.active.append(["Tully", "Stark", stored])
    book.active["C2"].number_format = "0%"
    book.save(file := io.BytesIO())
    bring(cast, file.getvalue())
    assert sworn() == {"Tully": ("Stark", percent)}


def test_weekly_income_is_read_only_for_one_castle(cast):
    sheet = "House,Strength,Castle,Weekly Income\nStark,4,,1000\nTully,2,Second,700\nReed,1,,70"
    outcome = bring(cast, sheet)
    assert fresh(cast.stark.seat).yields == {"gold": 143}
    assert [it["yields"] for it in ledger(cast.tully)["castles"]] == [{}, {}]
    assert sum("Weekly Income was passed over" in it for it in outcome.notes) == 2


def test_a_tax_may_be_a_fraction_and_a_mistyped_liege_gets_a_hint(cast):
    outcome = bring(cast, "House,Liege,Tax\nTully,Stark,0.150000\nStark,Lanister,5")
    assert sworn() == {"Tully": ("Stark", 15)}
    assert any(it.startswith("Row 3") and it.endswith("Is it Lannister?") for it in outcome.notes)
