import pytest

from battles.proofs.verifier import verify
from battles.rolls.models import Outcomes, OutcomeTable
from battles.rolls.services import tables
from battles.rolls.services.rolling import make_rolls
from tests.audited import faults
from tests.cast import Api, fresh, refused
from warroom.world.models import StaffLogEntry


def test_staff_paste_a_table_and_anyone_rolls_on_it(cast, browse):
    rows = "Roll\tResult\n2-6\tA girl\n7-12\tA boy"
    pk = Api(cast.staff).do("rolls/tables/new/", name="Births", rows=rows, dice="2d6")["id"]
    assert Api().read(f"rolls/tables/{pk}/")["rows"] == [
        {"up_to": 6, "outcome": "A girl"},
        {"up_to": 12, "outcome": "A boy"},
    ]
    api = Api(cast.reader)
    plain = api.do("rolls/", table=pk)
    assert plain["expression"] == "2d6"
    assert plain["outcome"] == ("A girl" if plain["total"] <= 6 else "A boy")
    high, low = (api.do("rolls/", table=pk, roll=it) for it in ("+20 Prayers", "-20"))
    assert (high["outcome"], high["label"], low["outcome"]) == ("A boy", "Prayers", "A girl")
    page = browse().get(high["url"]).text
    assert "A boy" in page.split('class="hit"')[1].split("</tr>")[0]


def test_old_rolls_outlast_an_edit_and_a_removal(cast, weather, browse):
    (roll,) = make_rolls(actor=cast.ned, roll="+100", table=weather)
    staff = Api(cast.staff)
    staff.do(f"rolls/tables/{weather.pk}/edit/", name="Winter", rows="Snow\nIce\nSleet")
    assert fresh(weather).dice == "d3"
    assert make_rolls(actor=cast.ned, roll="+100", table=weather)[0].rolled.outcome == "Sleet"
    staff.do(f"rolls/tables/{weather.pk}/remove/", reason="Spring")
    assert (
        "On the table Weather, that gives: Fair"
        in verify(fresh(roll).proof_data, roll.digest).lines
    )
    assert "Staff have since removed it" in browse().get(roll.get_absolute_url()).text
    assert [it.summary for it in StaffLogEntry.objects.all()[:3]] == [
        "Removed the outcome table Winter",
        "Changed the outcome table Winter",
        "Added the outcome table Weather",
    ]
    assert faults() == []


def test_rolls_share_one_copy_of_the_rows(cast, weather):
    make_rolls(actor=cast.ned, roll="a\nb\nc", table=weather)
    tables.save_table(actor=cast.staff, table=weather, name="Sky", rows=weather.text)
    assert Outcomes.objects.count() == 1


@pytest.mark.parametrize(
    ("given", "field", "words"),
    [
        ({"rows": "\n1-5 A\n7-9 B"}, "rows", "Line 3: no row covers 6"),
        ({"rows": "A\nB", "dice": "d100"}, "dice", "d100 can give 100, but the rows end at 2"),
        ({"rows": "2-6 A\n7-12 B", "dice": "d12"}, "dice", "can give 1, but the rows start at 2"),
        ({"rows": "2-6 A\n7-12 B"}, "dice", "do not show which dice"),
        ({"rows": "1-6 A\n7+ B"}, "dice", "do not show which dice"),
        ({"rows": "A\nB", "dice": "d2 twice"}, "dice", "without “twice”"),
        ({"rows": "A\nB", "name": "WEATHER"}, "name", "already a table"),
    ],
)
def test_a_fault_is_put_at_its_field(cast, weather, given, field, words):
    answer = Api(cast.staff).post("rolls/tables/new/", {"name": "New"} | given).json()
    assert words in answer["errors"][field][0]
    assert OutcomeTable.objects.count() == 1


def test_only_staff_keep_tables_and_only_so_many(cast, weather, monkeypatch):
    with refused("forbidden"):
        tables.save_table(actor=cast.ned, name="Mine", rows="A\nB")
    with refused("forbidden"):
        tables.remove_table(actor=cast.ned, table=weather, reason="Mine")
    monkeypatch.setattr(tables, "MAX_TABLES", 1)
    with refused("past_limit"):
        tables.save_table(actor=cast.staff, name="More", rows="A\nB")
    assert tables.save_table(actor=cast.staff, table=weather, name="Sky", rows="A\nB").dice == "d2"
