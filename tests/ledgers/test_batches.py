import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import Workbook

from ledgers.models import Force, House
from ledgers.models.bookkeeping import HouseBatch
from ledgers.selectors.batches import Wish
from ledgers.services import economy
from ledgers.services.batches import apply_batch, undo_batch
from ledgers.services.levies import set_levy
from tests.audited import faults
from tests.cast import Api, fresh, ledger, refused
from tests.ledgers.sheets.bringing import bring


def gold():
    return [ledger(it)["inventory"]["gold"] for it in House.objects.all()]


def apply(cast, *wishes, **options):
    wished = [Wish(*it) for it in wishes]
    return apply_batch(wishes=wished, summary="A test", **options, **cast.by_staff)[1]


def confirm(cast, route, **body):
    staff, body = Api(cast.staff), {"reason": "Harvest", **body}
    return staff.do(route, seen=staff.do(route, **body)["preview"]["seen"], **body)


@pytest.mark.parametrize(
    ("chosen", "after"),
    [
        ({"which": "all"}, [200, 200, 200]),
        ({"which": "region"}, [500, 200, 200]),
        ({"which": "chosen", "houses": ["tully"]}, [500, 500, 200]),
    ],
)
def test_a_form_is_previewed_applied_once_and_undone_once(cast, chosen, after):
    staff, body = Api(cast.staff), {"resource": "gold", "change": -300, "reason": "Tithe", **chosen}
    body |= {"region": cast.north.pk} if chosen["which"] == "region" else {}
    body["seen"] = staff.do("batches/new/", **body)["preview"]["seen"]
    assert gold() == [500] * 3
    pk = staff.do("batches/new/", **body)["id"]
    assert gold() == after
    staff.do(f"batches/{pk}/undo/", reason="A slip")
    assert staff.post(f"batches/{pk}/undo/", {"reason": "Again"}).json()["code"] == "undone"
    assert staff.do("batches/new/", **body)["preview"]["has_moved"]
    assert gold() == [500] * 3


def test_a_tick_that_would_be_ignored_is_refused(cast):
    body = {"resource": "gold", "change": 1, "reason": "x", "which": "all", "houses": ["tully"]}
    assert "houses" in Api(cast.staff).post("batches/new/", body).json()["errors"]


def test_every_number_in_a_sheet_is_a_change(cast):
    cells = "House\tGold\tTroops\nHouse Stark\t700\t-1,000\nTully\t(300)\t+2k\nLannister\t－５\t"
    confirm(cast, "batches/sheet/", cells=cells)
    assert gold() == [495, 1_200, 200]
    assert [ledger(it)["men"] for it in (cast.stark, cast.tully)] == [39_000, 42_000]


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("Reed,+1,", "Row 3, House: There is no House"),
        ("House Stark,+1,", "Row 3, House: Stark is already in row 2"),
        ("Tully,lots,", "Row 3, Gold: “lots”"),
        ("Tully,-1,000", "Row 3, Food: “000”"),
        ("Tully,-501,", "Row 3: Tully can give only 500 of 501 gold"),
    ],
)
def test_one_bad_row_stops_the_sheet(cast, row, fault):
    body = {"cells": f"House,Gold,Food\nStark,+1,\n{row}", "reason": "x"}
    answer = Api(cast.staff).post("batches/sheet/", body).json()
    assert fault in str(answer["errors"])


def test_an_uploaded_workbook_fills_the_form(cast, browse):
    book = Workbook()
    for row in (["House", "Gold"], ["Stark", 700], ["Tully", -300]):
        book.active.append(row)
    book.save(file := io.BytesIO())
    upload = {"file": SimpleUploadedFile("week.xlsx", file.getvalue())}
    page = browse(cast.staff).post("/batches/upload/", upload, follow=True)
    confirm(cast, "batches/sheet/", cells=page.context["form"]["cells"].value())
    assert gold() == [500, 1_200, 200]


def test_a_loss_empties_the_seat_then_an_army_and_undoing_brings_it_back(cast):
    army = cast.army(cast.stark, 1_000)
    with refused("falls_short", "only 40,000 of 50,000 men"):
        apply(cast, (cast.tully, "gold", 5), (cast.stark, "men", -50_000))
    assert gold() == [500] * 3
    batch = apply(cast, (cast.stark, "men", -50_000), allow_short=True)
    assert (ledger(cast.stark)["men"], fresh(army).is_disbanded) == (0, True)
    undo_batch(batch=batch, **cast.by_staff)
    assert (fresh(army).men, fresh(army).is_disbanded) == (1_000, False)
    assert faults() == []


def test_a_siege_is_left_alone(cast):
    cast.siege()
    with refused("falls_short", "Stark has nowhere to put 700 food. Winterfell garrison is"):
        apply(cast, (cast.stark, "food", 700))
    with refused("falls_short", "only 30,000 of 35,000 men"):
        apply(cast, (cast.lannister, "men", -35_000))


def test_the_levy_keeps_within_its_cap(cast):
    set_levy(house=cast.stark, cap=1_000, pool=0, **cast.by_staff)
    with refused("falls_short", "room for only 1,000 of 1,500 men. Tully has no levy cap"):
        apply(cast, (cast.stark, "levy", 1_500), (cast.tully, "levy", 1))
    gain, loss = (apply(cast, (cast.stark, "levy", it)) for it in (600, -600))
    with refused("moved_on", "has only 0 left"):
        undo_batch(batch=gain, **cast.by_staff)
    undo_batch(batch=loss, **cast.by_staff)
    assert cast.stark.levy_pool == 600
    assert not Force.objects.get(kind="pool").is_disbanded
    bring(cast, "House,Levy Cap\nReed,50")
    apply(cast, (reed := House.objects.get(name="Reed"), "levy", 50))
    assert reed.levy_pool == 50


def test_undoing_follows_what_marched_and_refuses_what_was_spent(cast):
    batch = apply(cast, (cast.stark, "gold", 700), (cast.tully, "gold", 700))
    cast.army(cast.stark, 10, goods={"gold": 1_000})
    cast.stock(cast.garrison(cast.tully), gold=100)
    with refused("moved_on", "must give up 700 gold, and is 600 short"):
        undo_batch(batch=batch, **cast.by_staff)
    assert gold() == [500, 1_200, 100]
    cast.stock(cast.garrison(cast.tully), gold=700)
    undo_batch(batch=batch, **cast.by_staff)
    assert gold() == [500, 500, 0]
    assert faults() == []


def test_undoing_waits_for_a_battle(cast):
    army = cast.army(cast.stark, 8_000)
    batch = apply(cast, (cast.stark, "men", -33_000))
    battle = cast.open([cast.army(cast.lannister, 9_000)], [fresh(army)], typed_dice=True)
    cast.win_turn(cast.confirm(battle))
    with refused("moved_on", "is fighting"):
        undo_batch(batch=batch, **cast.by_staff)


def test_a_hidden_ledgers_share_stays_hidden(cast, browse):
    House.objects.filter(name="Stark").update(is_hidden=True)
    batch = apply(cast, (cast.stark, "food", 777), (cast.tully, "gold", 1))
    for url in (batch.get_absolute_url(), "/staff/log/", "/journal/"):
        assert "+777" not in browse().get(url).text
    assert "+777" in browse(cast.ned).get(batch.get_absolute_url()).text


def test_a_longer_batch_asks_no_more_queries(cast):
    rows = "\n".join(f"House {number},10,5" for number in range(40))
    bring(cast, f"House,Men,Gold\n{rows}")
    counts = []
    for size in (4, 40):
        wishes = [(it, "gold", 5) for it in House.objects.all()[:size]]
        with CaptureQueriesContext(connection) as queries:
            undo_batch(batch=apply(cast, *wishes), **cast.by_staff)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert not HouseBatch.objects.filter(posting__undone_by=None).exists()


def test_a_refused_undo_names_every_force_that_is_short_and_the_main_cause(cast):
    wishes = [Wish(it, "gold", 700) for it in (cast.stark, cast.lannister)]
    _, batch = apply_batch(wishes=wishes, summary="A gift", **cast.by_staff)
    winterfell = cast.garrison(cast.stark)
    economy.send_goods(actor=cast.ned, force=winterfell, house=cast.tully, goods={"gold": 1})
    cast.stock(winterfell, gold=0)
    cast.stock(cast.garrison(cast.lannister), gold=650)
    with refused("moved_on", "parted with 1,199 gold") as caught:
        undo_batch(batch=batch, **cast.by_staff)
    assert caught.value.message.endswith("Also short: Rock garrison by 50 gold.")
