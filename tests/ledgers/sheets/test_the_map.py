"""Sheets of places and of roads."""

import io
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import Workbook

from ledgers.cartography.frames import Frame
from ledgers.models import Map, Place, Road
from ledgers.sheets.importing import import_sheet
from ledgers.sheets.reading import read_sheet
from tests import audited
from tests.commands import ROOT
from tests.ledgers.sheets.bringing import bring, faults
from tests.pictures import give_map_picture

PLACES = """Place,Region,Terrain,Ground,X,Y
Ash,The Vale,Port,hills,-100,0.5
Birch,North,,,300,200
Cove,North,Open sea,,1.2345,-50
"""


def place(name):
    return Place.objects.get(name=name)


def xy(name):
    return pytest.approx(Map.load().frame.xy(place(name).spot))


def spot(name):
    return pytest.approx(place(name).spot)


def scaled(cast, text, scale):
    return import_sheet(sheet=read_sheet(text.encode()), scale=scale, **cast.by_staff)


def values(text, key):
    sheet = read_sheet(text.encode())
    assert not sheet.faults
    return [it.values[key] for it in sheet.rows]


@pytest.mark.parametrize(
    ("header", "kind"),
    [
        ("Place", "places"),
        ("Region,Place", "places"),
        ("Name,Region,X,Y", "places"),
        ("Town,Kingdom,X (px),Y (px),Owner", "places"),
        ("Days,To,From", "roads"),
        ("Origin,Destination,Travel time,Sea?", "roads"),
        ("From,Days", "roads"),
        ("Name,Region", "houses"),
        ("Name,Region,Terrain", "houses"),
        ("House,Place,Terrain,X,Y", "houses"),
        ("House,Army,Men,From,To,Days", "armies"),
        ("Place,Men,Ships", "armies"),
    ],
)
def test_the_kind(db, header, kind):
    assert read_sheet(f"{header}\n{','.join('1' * len(header.split(',')))}".encode()).kind == kind


def test_a_workbook_gives_its_ledgers_unless_the_map_is_asked_for(db):
    book = Workbook()
    for rows in (
        [["Place", "Region", "Terrain", "X", "Y"], ["Ash", "North", "coast", 1.234, 850]],
        [["From", "To"], ["Ash", "Birch"]],
        [["House", "Men", "Ships"], ["Reed", 1, 1]],
    ):
        tab = book.create_sheet()
        for row in rows:
            tab.append(row)
    book.save(file := io.BytesIO())
    read = {it: read_sheet(file.getvalue(), it).rows[0].values for it in ("", "places", "roads")}
    assert (read[""]["house"], read["places"]["x"], read["roads"]["to"]) == ("Reed", 1.234, "Birch")


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["−12,5", "0,123", "1,234"], [-12.5, 0.123, 1.234]),
        (["12.5", "1,234", "1,234.5", "1 234", "1.234"], [12.5, 1234, 1234.5, 1234, 1.234]),
        (["12,5", "1.234", "1.234,5"], [12.5, 1234, 1234.5]),
        (["850", "1.234"], [850, 1234]),
        (["1,200", "2,400"], [1200, 2400]),
        (["1500", "1.234"], [1500, 1.234]),
        (["12.345", "50"], [12.345, 50]),
        (["412 px", "45%", ".5", "1e-05"], [412, 45, 0.5, 0.00001]),
    ],
)
def test_how_an_x_is_read(db, cells, numbers):
    rows = (f"P{number};{cell};0" for number, cell in enumerate(cells))
    assert values("\n".join(["Place;X;Y", *rows]), "x") == numbers


def test_a_guess_at_thousands_is_told(db):
    notes = read_sheet(b"Place;X;Y\nAsh;1.234;850").notes
    assert notes[0].startswith("An X or a Y such as 1.234 was read as 1234.")


def test_how_days_are_read(db):
    cells = ["2 days", "1,5", "1½", "1 1/2", "½ day", "0", "1.333"]
    text = "\n".join(["From;To;Days", *(f"A;B;{it}" for it in cells)])
    assert values(text, "days") == [2, 1.5, 1.5, 1.5, 0.5, 0, 1.33]


def test_faults_are_at_their_cells(cast):
    army = cast.army(cast.stark, 10)
    rows = ["A,hills,1,1", "B,,east,1", "C,,1,", "D,,1e99,nan", f"{army.place},sea,,", "c,,2,2"]
    assert faults(bring(cast, "\n".join(["Place,Terrain,X,Y", *rows]))) == [
        *((2, "Terrain"), (3, "X"), (4, "Y"), (5, "X"), (5, "Y"), (6, "Terrain"), (7, "Place"))
    ]


def test_the_frame_is_fitted_round_the_places(cast):
    assert bring(cast, PLACES).is_saved
    ash = place("Ash")
    assert (ash.region.name, ash.terrain, ash.ground) == ("The Vale", "coast", "hills")
    assert Map.load().frame == Frame(-124, -74, 448, 298)
    assert (xy("Ash"), xy("Cove")) == ((-100, 0.5), (1.2345, -50))
    assert bring(cast, PLACES).changes == []
    assert audited.faults() == []


@pytest.mark.parametrize("rows", ["Ash,0,0", "Ash,0.5,0.5\nBirch,0.5,0.5", "Ash,5,1\nBirch,5,9"])
def test_a_frame_is_never_flat(cast, rows):
    bring(cast, f"Place,X,Y\n{rows}")
    frame = Map.load().frame
    assert 0.5 <= frame.width / frame.height <= 2
    assert all(0 < it < 100 for it in place("Ash").spot)


def test_a_second_sheet_widens_the_frame_and_all_else_keeps_its_x_and_y(cast):
    bring(cast, PLACES)
    bring(cast, "From,To,Days\nAsh,Birch,2")
    Road.objects.update(bends=[[50, 50]])
    Map.objects.update(march_days=44.8)
    assert bring(cast, "Place,Region,X,Y\nDale,North,500,100").notes == []
    board = Map.load()
    assert (xy("Ash"), xy("Dale")) == ((-100, 0.5), (500, 100))
    assert board.frame.xy(Road.objects.get().bends[0]) == pytest.approx((100, 75))
    assert board.march_days == pytest.approx(board.width / 10)
    assert place("Dale").across < 100
    huddled = bring(cast, "Place,X,Y\nE,0.1,0.2\nF,0.5,0.9\nG,0.7,0.3")
    assert "If they are in another scale" in huddled.notes[-1]


def test_moving_a_place_straightens_its_roads(cast):
    bring(cast, PLACES)
    bring(cast, "From,To,Days\nAsh,Birch,2\nAsh,Cove,1")
    Road.objects.update(bends=[[50, 50]])
    assert bring(cast, "Place,X,Y\nBirch,0,0").changes == ["Birch moves to X 0, Y 0"]
    assert [it.bends for it in Road.objects.all()] == [[], [[50, 50]]]


def test_on_a_picture_the_frame_is_fixed(cast):
    give_map_picture(cast, 800, 400)
    assert "map's own scale" in bring(cast, "Place,X,Y\nAsh,200,100\nBirch,800,0").notes[-1]
    assert (spot("Ash"), spot("Birch")) == ((25, 25), (100, 0))
    assert faults(bring(cast, "Place,X,Y\nAsh,200,100\nCove,10,4000")) == [(3, "Y")]
    assert "fractions" in bring(cast, "Place,X,Y\nAsh,0.5,0.75").notes[-1]
    assert spot("Ash") == (50, 75)
    bring(cast, with_a_corner := "Place,X,Y\nAsh,0.5,0.75\nBirch,0,0")
    assert bring(cast, with_a_corner).changes == []
    assert "percentages" in bring(cast, "Place,X,Y\nAsh,10,20\nB,90,5\nC,40,40").notes[-1]
    assert spot("Ash") == (10, 20)
    assert Map.load().frame == Frame(0, 0, 800, 400)


@pytest.mark.parametrize(
    ("scale", "expected"),
    [("4000 x 2000", (25, 75)), ("-1000 2000 3000 0", (50, 25)), ("fit", (9.677, 80.957))],
)
def test_a_sheet_in_another_scale_must_say_which(cast, scale, expected):
    give_map_picture(cast, 800, 400)
    text = "Place,X,Y\nAsh,1000,1500\nBirch,3000,732.26"
    assert "Say which scale" in bring(cast, text).faults[0].message
    assert "Cannot read the scale" in scaled(cast, text, "0 x 5").faults[0].message
    assert scaled(cast, text, scale).is_saved
    assert place("Ash").spot == pytest.approx(expected, abs=0.01)
    assert scaled(cast, text, scale).changes == []


def test_a_stated_scale_frames_an_empty_map(cast):
    scaled(cast, "Place,X,Y\nAsh,90,45", "-180 90 180 -90")
    assert (Map.load().frame, spot("Ash")) == (Frame(-180, -90, 360, 180), (75, 25))


def test_roads(cast):
    bring(cast, PLACES)
    Map.objects.update(march_days=10, sail_days=4)
    text = "From,To,Days,By Sea\nbirch,Ash,,no\nCove,Ash,1.25,\nAsh,Cove,1.25,yes\nFord,Ash,3,"
    assert bring(cast, text).changes == [
        "New road between Birch and Ash, 10 days",
        "New sea lane between Cove and Ash, 1.25 days",
        "New road between Ford and Ash, 3 days",
    ]
    assert all(it.start_id < it.end_id for it in Road.objects.all())
    assert bring(cast, text).changes == []
    bring(cast, "From,To,Days\nAsh,Ford,4.5")
    assert Road.objects.get(start=cast.ford).days == Decimal("4.5")


def test_a_roads_faults(cast):
    bring(cast, PLACES)
    rows = ["Ash,Wintrefel,1,", "Ash,ash,1,", "Ash,Ford,,", "Ash,Birch,1,yes", "Ash,Rock,1,"]
    outcome = bring(cast, "\n".join(["From,To,Days,By Sea", *rows, "Rock,Ash,2,", "A,B,400,"]))
    assert faults(outcome) == [
        *((2, "To"), (3, "To"), (4, "Days"), (5, "By Sea"), (7, "Days"), (8, "Days"))
    ]
    assert outcome.faults[0].message.endswith("Did you mean Winterfell?")
    assert not Road.objects.exists()


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_download_imports_as_no_change(cast, browse, suffix):
    bring(cast, PLACES + "=Dale,North,,,1.234,1000\n")
    bring(cast, "From,To,Days\nAsh,Birch,2.5\nAsh,Cove,100")
    Place.objects.filter(name="Rock").update(across=100 / 3, down=100)
    for kind in ("places", "roads"):
        outcome = bring(cast, browse().get(f"/sheets/{kind}.{suffix}").getvalue())
        assert (outcome.changes, outcome.faults, outcome.notes) == ([], [], [])
    written = browse().get("/sheets/places.csv").getvalue().decode()
    assert "'=Dale,North,inland,,1.2340,1000\r\nAsh,The Vale,coast,hills,-100,0.5\r\n" in written


def test_the_page_asks_for_the_scale(cast, browse):
    give_map_picture(cast, 800, 400)
    staff, url = browse(cast.staff), "/sheets/import/"
    page = staff.post(url, {"cells": "Place\tX\tY\nAsh\t1000\t1500\nBirch\t3000\t700"})
    assert 'name="scale"' in page.text
    sent = {"held": page.context["held"], "kind": "places", "reason": "New", "scale": "4000x2000"}
    sent |= {"seen": staff.post(url, sent).context["outcome"].digest, "save": ""}
    assert staff.post(url, sent).url == "/realm/"
    assert spot("Ash") == (25, 75)


def test_many_rows_take_few_queries(cast):
    def places(shift, terrain):
        rows = (f"P{it},North,{terrain},{it + shift},{it % 7}" for it in range(200))
        return "\n".join(["Place,Region,Terrain,X,Y", *rows])

    roads = "\n".join(["From,To", *(f"P{it},P{it + 1}" for it in range(199))])
    for text in (places(0, "inland"), roads, places(1, "coast")):
        with CaptureQueriesContext(connection) as queries:
            assert bring(cast, text).is_saved
        assert len(queries) <= 60


def test_the_examples(cast):
    for kind in ("places", "roads"):
        example = (ROOT / "docs/sheets.md").read_text().split("```csv\n")
        text = next(it for it in example if it.startswith("Place" if kind == "places" else "From"))
        assert bring(cast, text.partition("```")[0]).is_saved
    assert Road.objects.count() == 2
