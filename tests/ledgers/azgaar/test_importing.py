import gzip
import json
from decimal import Decimal
from io import StringIO

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from ledgers.cartography.azgaar.choosing import chart
from ledgers.cartography.azgaar.survey import survey
from ledgers.cartography.frames import Frame
from ledgers.map_import.importing import Choices, import_map
from ledgers.models import Castle, House, Map, Place, Region, Road
from ledgers.services.realm import save_house, save_place, save_region
from tests.audited import faults
from tests.cast import fresh, refused
from tests.ledgers.azgaar.exports import as_file, full, minimal
from tests.pictures import give_map_picture
from tests.test_shared_cases import CASES
from warroom.world.models import StaffLogEntry

URL = "/realm/import/"


def bring(cast, export, smallest=0, march_days=24, **choices):
    found = chart(survey(as_file(export)), smallest=smallest)
    return import_map(actor=cast.staff, chart=found, choices=Choices(march_days, 12, **choices))


def place(name):
    return Place.objects.get(name=name)


def road(one, other):
    start, end = sorted(place(it).pk for it in (one, other))
    return Road.objects.get(start=start, end=end)


def test_a_full_export_with_houses(cast):
    logged = StaffLogEntry.objects.count()
    outcome = bring(cast, full(), makes_houses=True)
    assert outcome.additions == "3 regions, 6 places, 5 roads, 1 sea lane, 2 Houses and 5 castles"
    aldwick, board = place("Aldwick"), Map.load()
    assert (aldwick.spot, aldwick.terrain, aldwick.region.name) == ((12.5, 25), "coast", "Westmark")
    assert (place("Cray").terrain, place("Cray").region.name) == ("inland", "Neutral lands")
    assert (road("Aldwick", "Cray").days, road("Aldwick", "Cray").bends) == (12, [[37.5, 25]])
    assert (road("Brack", "Eyot").days, road("Brack", "Eyot").by_sea) == (Decimal("3.4"), True)
    assert (board.frame, board.march_days) == (Frame(0, 0, 1200, 600), 24)
    assert {Region.objects.get(pk=it).name for it in board.land.regions} == {
        *("Westmark", "Estmark", "Neutral lands")
    }
    estmark = House.objects.get(name="Estmark")
    assert (estmark.seat.name, estmark.field_colour) == ("Brack", "#fc8d62")
    assert aldwick.castle.siege_level == 4
    assert StaffLogEntry.objects.count() == logged + 1
    assert faults() == []


def test_bends_run_from_the_lower_id(cast):
    export = minimal()
    export["pack"]["routes"][1]["points"][2][0] = 540
    cast.place("Cray")
    bring(cast, export)
    assert road("Aldwick", "Cray").start.name == "Cray"
    assert road("Aldwick", "Cray").bends[-1] == [37.5, 25]


def test_a_second_import_keeps_what_staff_and_the_war_have_changed(cast):
    bring(cast, full(), makes_houses=True)
    assert bring(cast, full(), makes_houses=True).changes == []
    save_place(place=place("Cray"), name="Crayford", **cast.by_staff)
    save_place(place=place("Dunmow"), across=50, **cast.by_staff)
    save_region(region=Region.objects.get(name="Estmark"), name="The East", **cast.by_staff)
    save_house(house=House.objects.get(name="Estmark"), name="Estmere", **cast.by_staff)
    Road.objects.update(days=9)
    assert bring(cast, full(), makes_houses=True).changes == []
    assert bring(cast, minimal()).changes == []


def test_a_second_import_can_add_towns_and_houses_and_change_the_scale(cast):
    bring(cast, minimal(), smallest=5_000)
    outcome = bring(cast, full(), march_days=48, makes_houses=True)
    assert outcome.additions == "1 place, 3 roads, 2 Houses and 5 castles"
    assert road("Aldwick", "Cray").days == 24
    assert Map.load().land
    assert faults() == []


def test_places_with_no_position_take_the_exports(cast):
    cray = cast.place("Cray")
    outcome = bring(cast, minimal())
    assert (fresh(cray).spot, fresh(cray).region) == ((37.5, 75), cast.north)
    assert "no position: Ford, Riverrun, Rock and Winterfell." in outcome.notes[0]


def test_another_map_is_replaced_only_when_asked(cast):
    cray = cast.place("Cray")
    Place.objects.filter(name__in=["Cray", "Ford"]).update(across=10, down=10)
    Map(pk=1, land_data={"ground": [[[0, 0], [9, 0], [9, 9]]]}).save()
    outcome = bring(cast, minimal())
    assert outcome.clash == "The realm has another map, with 2 places on it and a coast of its own."
    assert not Place.objects.filter(name="Brack").exists()
    assert bring(cast, minimal(), replaces=True).is_saved
    assert (fresh(cray).spot, fresh(cast.ford).spot) == ((37.5, 75), (10, 10))
    assert Map.load().land is None


def test_a_picture_keeps_its_frame_and_must_have_the_exports_shape(cast):
    give_map_picture(cast, 300, 300)
    with refused("other_shape", "300 by 300, and the export 1200 by 600"):
        bring(cast, full())
    give_map_picture(cast, 400, 200)
    assert bring(cast, full()).is_saved
    assert (Map.load().frame, place("Cray").spot) == (Frame(0, 0, 400, 200), (37.5, 75))
    assert bring(cast, full()).changes == []


def test_the_page_keeps_nothing_between_the_preview_and_the_import(cast, browse):
    staff, export = browse(cast.staff), full()
    export["pack"]["burgs"][3]["name"] = "<b>Cray"
    page = staff.post(URL, {"file": SimpleUploadedFile("map.json", as_file(export))})
    assert "500 people or more: 5 towns" in page.text
    assert "New place &lt;b&gt;Cray, in Neutral lands" in page.text
    cache.clear()
    sent = {"held": page.context["held"], "seen": page.context["outcome"].digest, "save": ""}
    sent |= {"smallest": "500", "march_days": "24", "sail_days": "12"}
    assert "greater than or equal to 0.1" in staff.post(URL, sent | {"march_days": "0"}).text
    assert "Give the file again" in staff.post(URL, sent | {"held": sent["held"][:-1]}).text
    page = staff.post(URL, sent)
    assert "changed after the last preview" in page.text
    assert not Road.objects.exists()
    assert staff.post(URL, sent | {"seen": page.context["outcome"].digest}).status_code == 302
    assert road("Aldwick", "Brack").days == 12
    assert len(Map.load().land.ground) == 3


def test_the_page_takes_a_file_past_the_usual_limit(cast, browse):
    content = as_file(minimal()) + b" " * 12 * 2**20
    page = browse(cast.staff).post(URL, {"file": SimpleUploadedFile("map.json", content)})
    assert "This is Twomarks" in page.text


def test_the_command(cast, tmp_path):
    (path := tmp_path / "map.json").write_bytes(as_file(minimal()))

    def run(*flags):
        call_command("import_map", path, *flags, stdout=(out := StringIO()), stderr=StringIO())
        return out.getvalue()

    assert "found, and nothing saved" in run("--dry-run")
    with pytest.raises(CommandError, match="--march-days: Enter a number"):
        run("--march-days", "nan")
    Place.objects.filter(name="Ford").update(across=1, down=1)
    assert "New place Brack" in run("--dry-run")
    with pytest.raises(CommandError, match="Give --replace"):
        run()
    assert not Road.objects.exists()
    run("--replace", "--smallest", "5k", "--houses", "--march-days", "12")
    assert road("Aldwick", "Brack").days == 6
    assert Castle.objects.get(name="Eyot").house.name == "Estmark"
    assert run("--smallest", "10k", "--houses").startswith("0 changes")


@pytest.mark.shared
def test_a_real_export(cast):
    export = json.loads((CASES.parent / "outside/azgaar-mones-full.json").read_bytes())
    added = bring(cast, export, makes_houses=True).added
    assert [added[it] for it in ("region", "place", "House", "castle")] == [6, 121, 5, 97]
    board = Map.load()
    assert board.frame == Frame(0, 0, 1832, 999)
    assert len(gzip.compress(json.dumps(board.land_data).encode())) < 60_000
    assert Road.objects.filter(by_sea=False).count() > 121
    assert bring(cast, export, makes_houses=True).changes == []
    assert faults() == []
