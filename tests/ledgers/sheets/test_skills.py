import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ledgers.models import Character, Entry
from ledgers.services import skills
from ledgers.sheets.importing import import_sheet
from ledgers.sheets.reading import read_sheet
from tests.cast import fresh


def bring(cast, content):
    sheet = read_sheet(content.encode() if isinstance(content, str) else content)
    return import_sheet(sheet=sheet, **cast.by_staff)


def test_a_sign_adds_nothing_a_blank_changes_nothing_and_zero_clears(cast):
    robb = cast.character("Robb", cast.stark)
    sheet = "Name,Arms (0-10),Joust skill,Archery\nRobb,+3,5/10,2.0\nHodor,,1,-"
    assert bring(cast, sheet).is_saved
    assert bring(cast, sheet).changes == []
    assert fresh(robb).skills == {"arms": 3, "joust": 5, "archery": 2}
    assert Character.objects.get(name="Hodor").skills == {"joust": 1}
    assert bring(cast, "Name,Arms,Joust\nRobb,,0").changes == ["Robb: Joust 5 → 0"]
    assert fresh(robb).skills == {"arms": 3, "archery": 2}
    assert Entry.objects.last().detail == "Robb: Joust 5 → 0"


@pytest.mark.parametrize("cell", ["11", "-1", "2.5", "3/5", "good"])
def test_a_bad_rating_is_a_mistake_at_its_cell(cast, cell):
    outcome = bring(cast, f"Name,Arms,Joust\nRobb,1,2\nBran,1,{cell}")
    assert [str(it) for it in outcome.faults] == [
        f"Row 3, Joust: “{cell}” is not a rating from 0 to 10."
    ]
    assert not Character.objects.exists()


def test_ratings_and_other_edits_in_one_row_both_stay(cast):
    robb, bran = (cast.character(it, cast.stark) for it in ("Robb", "Bran"))
    assert bring(cast, "Name,Title,State,Arms\nRobb,King,,4\nBran,,Dead,2").is_saved
    assert (fresh(robb).title, fresh(robb).skills) == ("king", {"arms": 4})
    assert (fresh(bran).state, fresh(bran).skills) == ("dead", {"arms": 2})


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_download_imports_with_no_change(cast, browse, suffix):
    names = ("Strength", "=Wit", "Sword, heavy", "[b]Lore[/b]")
    slugs = [skills.save_skill(actor=cast.staff, name=it, cap=5).slug for it in names]
    robb = cast.character("Robb", cast.stark)
    skills.set_ratings(character=robb, ratings=dict.fromkeys(slugs, 4), **cast.by_staff)
    content = browse().get(f"/sheets/characters.{suffix}").getvalue()
    outcome = bring(cast, content)
    assert (outcome.changes, outcome.faults, outcome.notes) == ([], [], [])
    Character.objects.update(skills={"arms": 1})
    bring(cast, content)
    assert fresh(robb).skills == dict.fromkeys(slugs, 4)


@pytest.mark.parametrize(
    ("sheet", "kind"),
    [
        ("Name,Arms,Joust\nRobb,1,2", "characters"),
        ("Archery,Name\n+3,Robb", "characters"),
        ("Name,Strength,Arms\nRobb,1,2", "characters"),
        ("Name,Strength\nReed,1", "houses"),
        ("Name,Arms\nReed,A lizard-lion", "houses"),
        ("Name,Men,Archery\nReed,500,3", "houses"),
    ],
)
def test_skills_tell_the_kind_of_sheet(cast, sheet, kind):
    skills.save_skill(actor=cast.staff, name="Strength", cap=5)
    assert read_sheet(sheet.encode()).kind == kind


def test_a_long_sheet_is_rated_in_bulk(cast):
    def sheet(rating):
        return "Name,House,Arms\n" + "\n".join(f"Ser {it},Stark,{rating}" for it in range(300))

    bring(cast, sheet(1))
    with CaptureQueriesContext(connection) as queries:
        assert len(bring(cast, sheet(2)).changes) == 300
    assert len(queries) < 70
    assert all(it.skills == {"arms": 2} for it in Character.objects.all())
