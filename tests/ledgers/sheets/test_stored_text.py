import csv
import io

import pytest
from openpyxl import load_workbook

from ledgers.models import Force
from ledgers.sheets.writing import write
from tests.ledgers.sheets.test_importing import bring


def written(table, suffix):
    write(table, "names", suffix, file := io.BytesIO())
    return file


def rows_of(response, suffix):
    content = response.getvalue()
    if suffix == "xlsx":
        return [list(it) for it in load_workbook(io.BytesIO(content)).active.values]
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("odd", "\uffff\ufffe\ufdd0\U0010ffff\ud800\0\x1b\u202e", ids=ascii)
def test_a_download_survives_any_text(db, suffix, odd):
    file = written([["Name"], [f"Wol{odd}ves 🐺"]], suffix)
    assert rows_of(file, suffix) == [
        ["Name"],
        ["Wolves 🐺"],
    ]


def test_a_dropped_character_uncovers_no_formula(db):
    assert rows_of(written([["\uffff=1+1"]], "csv"), "csv") == [["'=1+1"]]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_army_stored_with_a_non_character_goes_out_and_comes_back(cast, browse, suffix):
    Force.objects.filter(pk=cast.army(cast.stark, 70).pk).update(name="Wol\uffffves")
    journal = rows_of(browse().get(f"/sheets/journal.{suffix}"), suffix)
    assert "Wolves" in [it[3] for it in journal]
    outcome = bring(cast, browse().get(f"/sheets/armies.{suffix}").getvalue())
    assert (outcome.faults, outcome.changes) == ([], [])
