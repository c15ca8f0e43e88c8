"""What a sheet means, given the realm: its kind, its names, and its gains."""

import json
from itertools import permutations

import pytest

from ledgers.models import Castle, Character, Force, House, Place
from ledgers.services.realm import save_house
from ledgers.sheets.reading import read_sheet
from tests.cast import fresh, ledger
from tests.commands import warroom
from tests.ledgers.sheets.test_importing import bring

WATCH = "House,Region,Men,Castle,Dragons\nKing's Men,Gods' Eye,90,Widow's Tor,Night's Wing (large)"


def test_curly_apostrophes_match_straight_ones(cast):
    bring(cast, WATCH)
    armies = "Army,House,Place,Men\nLord's Own,King's Men,Widow's Tor,5"
    people = "Character,House\nD'Arcy,King's Men"
    for text in (WATCH, armies, people):
        bring(cast, text)
        again = bring(cast, text.replace("'", "’"))
        assert (again.faults, again.changes) == ([], [])


def test_a_new_castle_stands_at_the_place_that_has_its_name(cast):
    place = cast.place("Crow's Nest")
    bring(cast, "Castle,House\nCrow’s Nest,Stark")
    assert Castle.objects.get(name="Crow’s Nest").place == place


@pytest.mark.parametrize("name", ["House Tully", "HOUSE OF TULLY", "**House Tully**", "Tully."])
def test_house_tully_is_tully(cast, name):
    assert bring(cast, f"House,Men\n{name},7").changes == ["Riverrun garrison: men 40,000 → 7"]
    bring(cast, f"Character,House\nEdmure,{name}")
    assert Character.objects.get().house == cast.tully


def test_tully_is_house_tully(cast):
    save_house(house=cast.tully, name="House Tully", **cast.by_staff)
    assert bring(cast, "House,Men\nTully,40000").changes == []


def test_twins_that_exist_keep_their_own_rows(cast):
    twin = save_house(name="House Tully", strength=1, sea=1, **cast.by_staff)
    bring(cast, "House,Sea\nTully,4\nHouse Tully,5")
    assert (fresh(cast.tully).sea, fresh(twin).sea) == (4, 5)
    assert "Tully or House Tully" in bring(cast, "House,Sea\nHouse of Tully,3").faults[0].message


@pytest.mark.parametrize("name", ["Stark", "Fell"])
def test_two_spellings_of_one_house_are_one_row_too_many(cast, name):
    [fault] = bring(cast, f"House,Men\n{name},7\nHouse {name},8").faults
    assert str(fault) == f"Row 3, House: {name} is already in row 2."


@pytest.mark.parametrize(
    ("text", "new", "old"),
    [
        ("House,Men\nLanister,7", "Lanister", "Lannister"),
        ("House,Men\nSatrk,7", "Satrk", "Stark"),
        ("House,Region,Men\nFell,The North,7", "The North", "North"),
        ("Castle,House\nWinter Féll,Stark", "Winter Féll", "Winterfell"),
        ("Character,House\nSer Rodrik,Stark", "Ser Rodrik", "Rodrik"),
    ],
)
def test_a_new_name_close_to_an_old_one_gets_a_warning(cast, text, new, old):
    cast.character("Rodrik", cast.stark)
    notes = bring(cast, text, dry_run=True).notes
    assert sum(f"“{new}” is new" in it and f"“{old}”" in it for it in notes) == 1


def test_names_that_are_far_apart_or_numbered_get_none(cast):
    cast.army(cast.stark, 5)
    text = "Army,House,Men\n21st Stark army,Stark,7\nWolves,Stark,7"
    assert bring(cast, text).notes == []


def test_a_sheet_of_castles_in_any_order_of_columns(cast):
    row = {"Region": "South", "Castle": "Crag", "House": "Stark", "Garrison": "30"}
    for order in permutations(row):
        text = f"{','.join(order)}\n{','.join(row[it] for it in order)}"
        assert read_sheet(text.encode()).kind == "castles", order
    bring(cast, text)
    assert (Place.objects.get(name="Crag").region, fresh(cast.stark).region) == (
        cast.south,
        cast.north,
    )


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("House,Name,Walls\nStark,Crag,2", "castles"),
        ("Name,Owner,Men,Gold Yield\nCrag,Stark,20,5", "castles"),
        ("Region,Castle,House,Men\nSouth,Crag,Stark,30", "castles"),
        ("House,Castle,Region\nStark,Crag,South", "castles"),
        ("House,Name,Troops\nStark,Van,50", "armies"),
        ("Name,House,Ships\nGulls,Stark,5", "armies"),
        ("House,Host,Men\nStark,Van,50", "armies"),
        ("House,Army,Ships\nStark,Gulls,5", "armies"),
        ("Name,Sworn to\nOsha,Stark", "characters"),
        ("Name,Title\nOsha,King", "characters"),
        ("Character,House,Allegiance\nOsha,Stark,The Crown", "characters"),
        ("House,Army,Ships\nStark,50,5", "houses"),
        ("House,Castle,Garrison\nFell,Crag,30", "houses"),
        ("Region,Castle,House\nHills,Crag,Fell", "houses"),
        ("House,Seat,Region\nStark,Winterfell,South", "houses"),
        ("House,Castle,Men\nStark,Winterfell,30", "houses"),
        ("House,Castle,Gold\nStark,Winterfell,30", "houses"),
        ("Name,Region,Men\nFell,Hills,30", "houses"),
        ("House,Type,Men\nStark,Naval,30", "houses"),
    ],
)
def test_the_kind_of_sheet(cast, text, kind):
    assert (read_sheet(text.encode()).kind, bring(cast, text).faults) == (kind, [])


@pytest.mark.parametrize(
    "text",
    [
        "Army,House,Type,Place,Men\nGulls,Stark,Fleet,Ford,12\nVan,Stark,Infantry,Ford,50",
        "Name,House,Kind,Size\nGulls,Stark,navy,12\nVan,Stark,Army,50",
        "House,Type,Men\nStark,Fleet,12\nStark,Army,50",
    ],
)
def test_a_type_column_tells_fleets_from_armies(cast, text):
    assert bring(cast, text).is_saved
    assert (ledger(cast.stark)["ships"], ledger(cast.stark)["men"]) == (12, 40_050)
    assert bring(cast, text).changes == []


@pytest.mark.parametrize("cells", ["Army,,5", "Fleet,900,", "Fleet,900,0"])
def test_a_type_that_the_numbers_belie_is_refused(cast, cells):
    [fault] = bring(cast, f"Army,House,Type,Men,Ships\nVan,Stark,{cells}").faults
    assert (fault.row, fault.column) == (2, "Type")


def test_a_plus_adds_to_an_amount_but_not_to_a_rating_or_a_yield(cast):
    cast.army(cast.stark, 1_000, goods={"gold": 100})
    header = "House,Strength,Gold,Men,Garrison,Smallfolk,Food,Gold Yield"
    bring(cast, f"{header}\nStark,3,,,,20,,9")
    outcome = bring(cast, f"{header}\nStark,+2,+250,+1k,+400,+5,7,+6")
    stark, book = fresh(cast.stark), ledger(cast.stark)
    assert (book["inventory"]["gold"], book["inventory"]["food"], book["men"]) == (750, 7, 41_000)
    assert (stark.seat.garrison.men, stark.seat.garrison.amounts["smallfolk"]) == (39_400, 25)
    assert (stark.strength, stark.seat.yields) == (2, {"gold": 6})
    assert any("adds again" in it for it in outcome.notes)


def test_a_plus_adds_to_a_castle_an_army_and_a_levy_cap(cast):
    army = cast.army(cast.stark, 70)
    bring(cast, "Castle,House,Gold\nWinterfell,Stark,+25")
    bring(cast, f"Army,House,Men\n{army.name},Stark,+5\nVan,Stark,+9")
    assert (cast.garrison(cast.stark).amounts["gold"], fresh(army).men) == (525, 75)
    assert Force.objects.get(name="Van").men == 9
    assert bring(cast, "House,Levy Cap\nStark,+50").faults[0].column == "Levy Cap"
    bring(cast, "House,Levy Cap\nStark,100")
    bring(cast, "House,Levy Cap\nStark,+50")
    assert fresh(cast.stark).levy_cap == 150


def test_titles_and_states_as_people_write_them(cast):
    outcome = bring(
        cast,
        "Character,House,Title,Status\nOsha,Stark,The King’s Hand,Living\n"
        "Robb,Stark,King of the Seven Kingdoms,Active\nJory,Stark,Captain,Ｓｌａｉｎ.\n"
        "Mance,Stark,King beyond the Wall,Alive",
    )
    assert {it.name: (it.title, it.state) for it in Character.objects.all()} == {
        "Osha": ("hand", "free"),
        "Robb": ("king", "free"),
        "Jory": ("", "dead"),
        "Mance": ("", "free"),
    }
    assert any("“Captain”" in it for it in outcome.notes)


def test_the_preview_names_the_kind_and_leaves_rows_out(cast, browse):
    staff, url = browse(cast.staff), "/sheets/import/"
    page = staff.post(url, {"cells": "House,Men\nFell,7\nOld,8"})
    assert "Taken for a sheet of <strong>houses</strong>" in page.text
    sent = {"held": page.context["held"], "kind": "houses", "mapped_as": "houses", "reason": "New"}
    sent |= {"Column A": "house", "Column B": "men"}
    page = staff.post(url, sent | {"skip": "9", "save": "", "seen": page.context["outcome"].digest})
    assert "Cannot leave out “9”" in page.text
    page = staff.post(url, sent | {"skip": "3"})
    staff.post(url, sent | {"skip": "3", "save": "", "seen": page.context["outcome"].digest})
    assert [it.name for it in House.objects.filter(name__in=["Fell", "Old"])] == ["Fell"]


@pytest.mark.slow
@pytest.mark.usefixtures("migrated")
def test_the_command_names_the_kind_and_leaves_rows_out(tmp_path):
    (file := tmp_path / "sheet.csv").write_text("House,Men\nFell,+7\nOld,8")
    done = warroom("import_ledger", file, "--json", "--skip", "3", folder=tmp_path)
    assert "Taken for a sheet of houses" in done.stderr
    assert json.loads(done.stdout)["rows"] == [{"house": "Fell", "men": 7, "adds": ["men"]}]
