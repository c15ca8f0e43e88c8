"""An import plans with no lock, and never writes a plan that the realm has outdated."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.services import turns
from ledgers.models import Castle, Character, Entry, Force, House, Place
from ledgers.services import adjustments, levies, realm
from ledgers.sheets import planning
from ledgers.sheets.importing import import_sheet
from ledgers.sheets.pending import Pending
from ledgers.sheets.reading import read_sheet
from tests.audited import faults
from tests.cast import Cast, fresh, ledger, refused
from tests.ledgers.azgaar.exports import as_file, minimal
from tests.ledgers.sheets.bringing import bring
from warroom.world.lock import write_lock
from warroom.world.models import StaffLogEntry

SHEETS = (
    "House,Region,Homeland,Strength,Ships,Castle,Siege Level,Gold Yield,Levy Cap,Dragons,Liege,"
    "Player\nStark,North,1,1,5,,5,9,10,Ash (infant),Reed,\nReed,Neck,,,,Moat,,,,,,howland",
    "Army,House,Place,Men\n1st Stark army,Stark,Rock,5",
    "Castle,Owner,Walls,Garrison\nRiverrun,Stark,5,10",
    "Character,House,Title,State\nRobb,Tully,,dead\nSansa,Stark,King,",
    "Place,Terrain,X,Y\nFord,inland,1,2\nMoat,coast,30,40",
    "From,To,Days\nFord,Rock,2",
)


@pytest.fixture
def meanwhile(monkeypatch):
    """Takes what happens between each plan and its lock. Returns a list with an item a plan."""

    def happens(*events):
        plans, waiting = [], list(events)

        def lock():
            plans.append(waiting.pop(0)() if waiting else None)
            return write_lock()

        monkeypatch.setattr(planning, "write_lock", lock)
        return plans

    return happens


def pay(cast, house, gold=1):
    adjustments.adjust(force=cast.garrison(house), resource="gold", change=gold, **cast.by_staff)


def set_the_scene(cast):
    cast.dragon("Ash", cast.army(cast.stark, 70))
    cast.character("Robb", cast.stark, title="king")


def test_a_preview_only_reads(cast):
    set_the_scene(cast)
    for text in SHEETS:
        with CaptureQueriesContext(connection) as queries:
            outcome = import_sheet(sheet=read_sheet(text.encode()), dry_run=True, **cast.by_staff)
        assert (bool(outcome.changes), outcome.faults) == (True, [])
        assert {it["sql"].split()[0] for it in queries} == {"SELECT"}


@pytest.mark.slow
def test_previews_are_drawn_while_another_writer_holds_the_lock(transactional_db, browse):
    cast = Cast()
    set_the_scene(cast)
    staff = browse(cast.staff)

    def preview():
        with closing(connection):
            if connection.vendor == "postgresql":
                connection.cursor().execute("SET lock_timeout = '20s'")  # to fail, and not hang
            export = {"file": SimpleUploadedFile("map.json", as_file(minimal()))}
            pages = [staff.post("/sheets/import/", {"cells": it}) for it in SHEETS]
            return [*pages, staff.post("/realm/import/", export)]

    with write_lock(), ThreadPoolExecutor() as elsewhere:
        pages = elsewhere.submit(preview).result()
    assert all(it.context["outcome"].changes for it in pages)


def test_a_total_is_planned_again_when_its_balance_has_moved(cast, meanwhile):
    plans = meanwhile(lambda: pay(cast, cast.stark, 40))
    assert bring(cast, "House,Gold\nStark,+100").changes == ["Winterfell garrison: gold 540 → 640"]
    assert (len(plans), ledger(cast.stark)["inventory"]["gold"], faults()) == (2, 640, [])


def test_other_writes_do_not_outdate_a_plan(cast, meanwhile):
    battle = cast.confirm(cast.battle())
    plans = meanwhile(
        lambda: (pay(cast, cast.tully), turns.play_turns(actor=cast.staff, battle=battle, turn=1))
    )
    assert bring(cast, "House,Men,Strength\nTully,7,5").is_saved
    book = ledger(cast.tully)
    assert (len(plans), book["men"], book["inventory"]["gold"], faults()) == (1, 7, 501, [])


@pytest.mark.parametrize(
    ("text", "event"),
    [
        ("House,Men\nReed,5", lambda it: it.house("Reed", it.north, "Moat", 1)),
        ("House,Men\nReed,5", lambda it: it.army(it.tully, 5)),  # which takes the new force's id
        ("House,Men\nStark,5", lambda it: it.siege()),
        ("House,Castle\nStark,Moat", lambda it: it.end_days()),
        ("House,Sea\nStark,5", lambda it: realm.save_house(house=it.stark, sea=1, **it.by_staff)),
        ("House,Dragons\nStark,Ash (large)", lambda it: it.dragon("Ash", it.garrison(it.tully))),
        ("Character,Title\nRobb,King", lambda it: it.character("Joff", it.tully, title="king")),
        ("Place,Terrain\nFord,sea", lambda it: it.army(it.tully, 5)),
    ],
)
def test_an_outdated_plan_is_not_written(cast, meanwhile, text, event):
    plans, again = meanwhile(lambda: event(cast)), []
    sheet = read_sheet(text.encode())
    import_sheet(sheet=sheet, track=lambda it, label: again.append(label) or it, **cast.by_staff)
    assert (bool(plans), again.count("Checking rows"), faults()) == (True, 2, [])


def test_changes_that_are_no_longer_those_previewed_are_not_saved(cast, meanwhile):
    sheet = read_sheet(b"House,Gold\nStark,900")
    seen = import_sheet(sheet=sheet, dry_run=True, **cast.by_staff).digest
    meanwhile(lambda: pay(cast, cast.stark))
    assert not import_sheet(sheet=sheet, seen=seen, **cast.by_staff).is_saved
    assert ledger(cast.stark)["inventory"]["gold"] == 501


def test_an_import_that_is_always_outdated_gives_up(cast, meanwhile):
    meanwhile(*[lambda: pay(cast, cast.stark)] * planning.MOST_PLANS)
    with refused("stale", "5 times running"):
        bring(cast, "House,Gold\nStark,900\nReed,5")
    assert not House.objects.filter(name="Reed").exists()


def test_a_failure_at_the_last_step_saves_nothing(cast, monkeypatch):
    before = Entry.objects.count()
    monkeypatch.setattr(Pending, "_disband_the_empty", lambda self: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        bring(cast, "House,Men,Strength\nStark,1,1\nReed,5,")
    assert (Entry.objects.count(), House.objects.count()) == (before, 3)
    assert fresh(cast.stark).strength == 4


def test_rows_made_later_get_ids_of_their_own(cast):
    gone = cast.place("Gone")
    Place.objects.filter(pk=gone.pk).delete()
    bring(cast, "Place,Terrain\nGone,coast\nMoat,coast")
    assert Place.objects.get(name="Gone") != gone
    assert cast.place("Later").pk > Place.objects.get(name="Moat").pk


def test_edits_are_journalled_and_logged_as_staffs_own_are(cast):
    set_the_scene(cast)
    levies.set_levy(house=cast.stark, cap=500, pool=300, **cast.by_staff)
    entries, lines = Entry.objects.count(), StaffLogEntry.objects.latest("pk").pk
    assert bring(cast, SHEETS[0]).is_saved
    told = Entry.objects.filter(seq__gt=entries, house=cast.stark, change=0)
    assert [it.detail for it in told] == [
        "Stark: strength 4 → 1",
        "Stark's levy cap is 10",
        "Winterfell: siege level 3 → 5",
        "Winterfell yields 9 gold a day",
        "Ash: size large → infant",
        "Stark is sworn to Reed, at 0%",
    ]
    logged = dict(StaffLogEntry.objects.filter(pk__gt=lines).values_list("summary", "house_id"))
    assert logged["Stark's levy cap is 10, with 10 in the pool"] == cast.stark.pk
    assert logged["Region North: homeland 4 → 1"] is None
    assert (fresh(cast.stark).levy_pool, faults()) == (10, [])


def test_a_crown_and_a_house_pass_on_within_one_sheet(cast):
    sansa = cast.character("Sansa", cast.stark)
    robb = cast.character("Robb", cast.stark, title="king")
    cast.name_heir(cast.stark, robb, sansa)
    assert bring(cast, "Character,Title,State\nSansa,King,").faults[0].message.startswith("Robb is")
    assert bring(cast, "Character,Title,State\nRobb,,dead\nSansa,King,").is_saved
    assert Character.objects.get(title="king") == fresh(cast.stark).head == sansa
    assert (fresh(robb).state, fresh(robb).force, faults()) == ("dead", None, [])
    assert cast.ned.notices.filter(text="Robb dies.").exists()


def test_the_command_line_hands_a_castle_over_and_leaves_no_member(cast):
    sheet = read_sheet(b"Castle,Owner,Garrison,Gold\nRiverrun,Stark,10,+5")
    assert import_sheet(actor=planning.command_line(), sheet=sheet, reason="Won").changes == [
        "Riverrun passes from Tully to Stark",
        "Riverrun garrison: men 0 → 10",
        "Riverrun garrison: gold 500 → 505",
    ]
    garrison = Castle.objects.get(name="Riverrun").garrison
    assert (garrison.house, garrison.men, garrison.amounts["gold"]) == (cast.stark, 10, 505)
    assert Force.objects.active().get(house=cast.tully).men == 40_000
    last = StaffLogEntry.objects.first()
    assert (last.actor, last.actor_name, faults()) == (None, "the command line", [])


def test_the_page_can_ask_how_far_an_import_is(cast, browse, monkeypatch):
    staff, asked, lay = browse(cast.staff), [], Pending.watch

    def ask():
        return staff.get("/sheets/import/progress/").json()

    monkeypatch.setattr(Pending, "watch", lambda *it: asked.append(ask()) or lay(*it))
    staff.post("/sheets/import/", {"cells": "House,Men\nReed,5\nUmber,6"})
    assert {"label": "Checking rows", "done": 0, "total": 2} in asked
    assert ask() == {}
