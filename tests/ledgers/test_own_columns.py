import io

import pytest
from django.core.management import CommandError, call_command
from openpyxl import load_workbook

from ledgers.models import Good, House
from ledgers.models.bookkeeping import OwnColumn
from tests.cast import Api, fresh, ledger
from tests.ledgers.sheets.bringing import bring, faults

SHEET = "House,Liege,Knights,Words\nStark,,500,Winter is coming\nReed,Stark,20,We remember"


def test_an_import_keeps_columns_and_can_be_repeated(cast):
    assert bring(cast, SHEET, Knights="good", Words="public").is_saved
    stark = Api().read("ledgers/stark/")
    assert (stark["inventory"]["knights"], stark["notes"]) == (500, {"Words": "Winter is coming"})
    for again in (bring(cast, SHEET), bring(cast, SHEET, Knights="good", Words="public")):
        assert (again.changes, again.faults) == ([], [])
    assert faults(bring(cast, SHEET, Words="private")) == [(1, "Words")]


@pytest.mark.parametrize(
    ("kept", "at"),
    [
        ({"Words": "good"}, (2, "Words")),
        ({"Liege": "public"}, (1, "Liege")),
        ({"X": "good"}, (1, None)),
    ],
)
def test_what_cannot_be_kept_changes_nothing(cast, kept, at):
    goods = Good.objects.count()
    assert faults(bring(cast, SHEET, **kept))[0] == at
    assert (Good.objects.count(), OwnColumn.objects.count(), House.objects.count()) == (goods, 0, 3)


def test_the_preview_offers_a_good_only_for_numbers(cast, browse):
    page = browse(cast.staff).post("/sheets/import/", {"cells": SHEET})
    ways = [it.ways for it in page.context["sheet"].headings]
    assert ways == [[], [], ["public", "private", "good"], ["public", "private"]]


def test_the_command_keeps_columns(cast, tmp_path):
    (file := tmp_path / "houses.csv").write_text(SHEET)
    with pytest.raises(CommandError, match="HEADING=public"):
        call_command("import_ledger", file, "--keep", "Words")
    call_command("import_ledger", file, "--keep", "knights=good", "--keep", "Words=private")
    assert (ledger(cast.stark)["inventory"]["knights"], ledger(cast.stark)["notes"]) == (500, {})
    assert Api(cast.ned).read("ledgers/stark/")["notes"] == {"Words": "Winter is coming"}


def test_private_values_reach_only_staff_and_their_own(cast, browse):
    robb = cast.character("Robb", cast.stark)
    bring(cast, "House,Plans\nStark,Sesame", Plans="private")
    bring(cast, "Character,Plans\nRobb,Sesame\nNewcomer,Other", Plans="private")
    Api(cast.staff).do(f"characters/{robb.pk}/notes/", notes={"Plans": "Sesame seed"})
    carrying = [f"/characters/{robb.pk}/", "/sheets/houses.csv", "/sheets/characters.csv"]
    routes = ["ledgers/", "ledgers/stark/", "characters/", f"characters/{robb.pk}/"]
    for member in (cast.staff, None, cast.ned, cast.tywin, cast.reader):
        answers = [*map(browse(member).get, carrying), *map(Api(member).get, routes)]
        assert {b"Sesame" in it.getvalue() for it in answers} == {member in (cast.staff, cast.ned)}
    for url in (*carrying, "/staff/log/", "/journal/", "/sheets/journal.csv"):
        text = browse().get(url).getvalue().decode()
        assert "Sesame" not in text
        assert "Plans" not in text


def test_staff_rename_hide_clear_and_remove(cast, browse):
    staff, ned = Api(cast.staff), Api(cast.ned)
    pk = staff.do("columns/new/", of="houses", name="Words", visibility="public")["id"]
    staff.do("houses/stark/notes/", notes={"Words": "Winter"})
    staff.do(f"columns/{pk}/edit/", name="Motto")
    before = ned.get("ledgers/stark/")
    assert before.json()["notes"] == {"Motto": "Winter"}
    staff.do(f"columns/{pk}/edit/", visibility="hidden")
    after = ned.get("ledgers/stark/", headers={"If-None-Match": before["ETag"]})
    assert after.json()["notes"] == {}
    assert "Winter" not in browse().get("/staff/log/").text.replace("Winterfell", "")
    for notes in ({"Words": "x"}, {"Motto": "x" * 301}, {"Motto": "\0"}, {"Motto": []}, "x"):
        assert "notes" in staff.post("houses/stark/notes/", {"notes": notes}).json()["errors"]
    browse(cast.staff).post("/houses/tully/notes/", {"notes.Motto": "Family"})
    browse(cast.staff).post("/houses/stark/notes/", {"notes.Motto": ""})
    assert (fresh(cast.stark).notes, [*fresh(cast.tully).notes.values()]) == ({}, ["Family"])
    staff.do(f"columns/{pk}/remove/", reason="Done with it")
    assert fresh(cast.tully).notes == {}


@pytest.mark.parametrize("name", ["Troops", "gold", "Liege", "Character", "words!", "a, b", "?"])
def test_a_name_that_a_sheet_would_misread_is_refused(cast, name):
    staff, column = Api(cast.staff), {"of": "houses", "visibility": "public"}
    staff.do("columns/new/", name="Words", **column)
    assert "name" in staff.post("columns/new/", {"name": name, **column}).json()["errors"]


@pytest.mark.parametrize("text", ["=1+1", "'+5", "**Bold**", "-", "#N/A", 'a, "b"; c', "1.500000"])
def test_a_download_is_safe_and_imports_with_no_change(cast, browse, text):
    bring(cast, "House,Liege,Tax,Words\nTully,Stark,10,x", Words="private")
    bring(cast, "Character,Age\nRobb,15", Age="public")
    Api(cast.staff).do("houses/stark/notes/", notes={"Words": text})
    staff = browse(cast.staff)
    for name in ("houses.csv", "characters.csv", "houses.xlsx"):
        outcome = bring(cast, content := staff.get(f"/sheets/{name}").getvalue())
        assert (outcome.changes, outcome.faults) == ([], [])
        assert not any("not used" in it for it in outcome.notes)
    cell = load_workbook(io.BytesIO(content)).active[3][-1]
    assert (cell.value, cell.data_type) == (text, "s")
    assert b",=" not in staff.get("/sheets/houses.csv").getvalue()
