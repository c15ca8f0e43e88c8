import pytest

from ledgers.models import Castle, Character, Entry, Force, House
from ledgers.sheets.columns import KINDS
from ledgers.sheets.importing import import_sheet
from ledgers.sheets.reading import read_sheet
from tests.audited import faults
from tests.cast import fresh, ledger, refused

REED = (
    "House,Region,Men,Garrison,Ships,Castle,Gold,Food Yield,Levy Cap,Dragons\n"
    "=1+1,Neck,900,200,3,Greywater,50,7,2k,Moss (infant)\nOutlaws,,60"
)


def bring(cast, content, **options):
    sheet = read_sheet(content.encode() if isinstance(content, str) else content)
    outcome = import_sheet(sheet=sheet, **cast.by_staff, **options)
    assert faults() == []
    return outcome


def test_new_houses_go_through_the_journal_and_a_repeat_changes_nothing(cast):
    assert bring(cast, REED).is_saved
    house = House.objects.get(name="=1+1")
    book = ledger(house)
    assert (book["men"], book["ships"], book["levy_cap"]) == (900, 3, 2_000)
    assert (house.seat.garrison.men, house.seat.yields) == (200, {"food": 7})
    assert [it["name"] for it in book["dragons"]] == ["Moss"]
    entries = Entry.objects.count()
    assert (bring(cast, REED).changes, Entry.objects.count()) == ([], entries)


def test_one_bad_row_a_dry_run_or_a_stale_preview_saves_nothing(cast):
    entries, good = Entry.objects.count(), "House,Strength,Castle\nStark,1,\n"
    assert [(it.row, it.column) for it in bring(cast, good + "Reed,1,Rock").faults] == [
        (3, "Castle")
    ]
    assert bring(cast, good, dry_run=True).changes == ["Stark: Strength 4 → 1"]
    assert not bring(cast, good, seen="another").is_saved
    assert (fresh(cast.stark).strength, Entry.objects.count()) == (4, entries)
    with refused("forbidden"):
        import_sheet(actor=cast.ned, sheet=read_sheet(good.encode()), reason="Mine")


def test_forces_in_a_battle_are_left_alone(cast):
    cast.battle(starks=8_000)
    outcome = bring(cast, "House,Men\nStark,9000")
    assert (ledger(cast.stark)["men"], cast.garrison(cast.stark).men) == (9_000, 1_000)
    assert "left alone" in outcome.notes[0]
    assert bring(cast, "Army,House,Place,Men\n1st Stark army,Stark,Rock,5").changes == []


@pytest.mark.slow
def test_armies_castles_and_characters(cast):
    for text in (
        "Army,House,Location,Men,Ships\nWolves,Stark,Ford,500,\n,Stark,Ford,,4",
        "Army,House,Location,Men\nWolves,Stark,Rock,400",
        "Castle,Owner,Walls,Garrison,Gold Yield\nRiverrun,Stark,5,10,3\nTwins,Tully,2,30,",
        "Character,House,Title,Player\nRobb,Stark,King,NED\nEdmure,Tully,,",
        "Character,Status,Place\nEdmure,dead,Ford",
        "House,Ships\nLannister,2",
        "Army,House,Place,Region,Ships\n1st Lannister fleet,Lannister,Straits,South,2",
        "House,Ships\nLannister,0",
    ):
        assert bring(cast, text).is_saved, text
        assert bring(cast, text).changes == []
    wolves, riverrun = Force.objects.get(name="Wolves"), Castle.objects.get(name="Riverrun")
    assert (wolves.men, wolves.place.name, ledger(cast.stark)["ships"]) == (400, "Rock", 4)
    assert (riverrun.house, riverrun.siege_level, riverrun.garrison.men) == (cast.stark, 5, 10)
    assert fresh(cast.tully).seat.name == "Twins"
    assert ledger(cast.lannister)["forces"] == []
    robb = Character.objects.get(title="king")
    assert (robb.player, robb.force) == (cast.ned, cast.garrison(cast.stark))


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_every_export_imports_back_unchanged(cast, browse, suffix):
    bring(cast, REED)
    cast.character("Robb", cast.stark, title="king")
    cast.dragon("Ash, the (Old)", cast.army(cast.stark, 70, goods={"food": 5}))
    cast.battle()
    cast.ask(cast.tully, 10)
    for kind in KINDS:
        content = browse().get(f"/sheets/{kind}.{suffix}").getvalue()
        outcome, sheet = bring(cast, content), read_sheet(content)
        assert (sheet.kind, outcome.faults, outcome.changes, outcome.notes) == (kind, [], [], [])
        assert sheet.rows


@pytest.mark.slow
def test_a_long_sheet_is_written_in_bulk(cast, django_assert_max_num_queries):
    rows = "".join(f"House {it},North,100,2,Keep {it}\n" for it in range(500))
    with django_assert_max_num_queries(110):
        sheet = read_sheet(f"House,Region,Men,Ships,Castle\n{rows}".encode())
        assert import_sheet(sheet=sheet, **cast.by_staff).is_saved
    assert faults() == []
