"""A day that is too long for one transaction, and the writes that come during it or a catch-up."""

from datetime import timedelta

import pytest
from django.db import transaction

from battles.services import turns
from ledgers.models import Castle, CastleDay, Entry, House, Shortage
from ledgers.services import clock, days, economy, levies, timekeeping
from ledgers.services.lieges import set_liege
from ledgers.services.upkeep import set_upkeep
from tests.audited import faults
from tests.cast import Api, fresh, refused
from tests.ledgers.sheets.bringing import bring
from tests.passing_time import time_in
from warroom.notices.models import Notice
from warroom.world.lock import one_slice
from warroom.world.models import World


@pytest.fixture
def time(cast, monkeypatch):
    """The three Houses stand for a large realm: one of them fills a slice."""
    with time_in(cast) as time:
        for house in (cast.stark, cast.lannister, cast.tully):
            economy.set_yields(castle=house.seat, goods={"gold": 100, "food": 400}, **cast.by_staff)
            levies.set_levy(house=house, cap=100_000, pool=0, **cast.by_staff)
        for house in (cast.stark, cast.lannister):
            set_liege(house=house, liege=cast.tully, tax_percent=10, **cast.by_staff)
        monkeypatch.setattr(days, "SLICE", 1)
        monkeypatch.setattr(clock, "_QUICK", 0)
        yield time


def step(count=1):
    for _ in range(count):
        with one_slice():
            clock._note_life()
            assert clock.run_next_due()


def gold(cast):
    houses = (cast.stark, cast.lannister, cast.tully)
    return [cast.garrison(it).amounts.get("gold", 0) for it in houses]


def fall_due(time):
    time.run(seconds=(World.load().next_day_at - clock.timezone.now()).total_seconds() - 1)
    time.traveller.shift(timedelta(seconds=2))


def catch_up_on(cast, time, missed):
    time.skip(days=missed)
    timekeeping.release_clock(actor=cast.staff, run_missed_days=True)


def test_slices_write_what_a_whole_day_does(cast, time, monkeypatch):
    set_upkeep(actor=cast.staff, resource="gold", per_1000_men=250)
    cast.rule(desertion_percent=10)
    for house in (cast.stark, cast.tully):
        time.march(house, days=9)

    def written():
        with transaction.atomic():
            for _ in range(5):
                clock.end_world_day(World.load().next_day_at)
            columns = ("posting__source", "force", "resource", "change", "detail")
            rows = (
                Entry.objects.values_list(*columns),
                Notice.objects.values_list("member", "text"),
                Shortage.objects.values_list("house", "resource", "unpaid"),
            )
            found = [sorted(map(str, it)) for it in rows]
            assert (faults(), Entry.objects.filter(posting__cause="desertion").exists()) == (
                [],
                True,
            )
            transaction.set_rollback(True)
        return found

    in_slices = written()
    monkeypatch.setattr(days, "SLICE", 400)
    assert in_slices == written()


def test_a_write_goes_between_any_two_slices_and_runs_none(cast, time):
    fall_due(time)
    gifts = 0
    while clock._next_due(before := World.load()):
        economy.send_goods(
            actor=cast.ned, force=cast.garrison(cast.stark), house=cast.lannister, goods={"gold": 1}
        )
        gifts += 1
        assert (World.load().day, World.load().unfinished_day) == (
            before.day,
            before.unfinished_day,
        )
        step()
    assert gifts > 10
    assert (gold(cast), faults()) == ([590 - gifts, 590 + gifts, 620], [])


def test_a_worker_killed_in_a_slice_loses_only_that_one(cast, time):
    fall_due(time)
    while clock._next_due(World.load()):
        with pytest.raises(SystemExit), one_slice():
            raise SystemExit(clock.run_next_due())
        step()
    assert (gold(cast), faults()) == ([590, 590, 620], [])
    assert [it.levy_pool for it in House.objects.all()] == [1_000] * 3


def test_a_castle_that_fails_stops_no_other_in_its_slice(cast, time, monkeypatch):
    monkeypatch.setattr(days, "SLICE", 400)
    Castle.objects.filter(pk=cast.lannister.seat_id).update(yields={"gold": -9_999})
    time.run(days=1)
    assert (gold(cast), fresh(cast.lannister.seat).fault) == ([590, 500, 610], "IntegrityError")


def test_a_day_that_has_begun_is_finished_in_a_pause(cast, time):
    fall_due(time)
    step()
    time.pause()
    clock.sweep()
    assert gold(cast) == [590, 590, 620]


def test_a_day_by_hand_is_done_when_staff_are_answered(
    cast, time, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        cast.end_days(2)
    assert (gold(cast), World.load().unfinished_day) == ([680, 680, 740], {})


def test_a_catch_up_refuses_only_what_touches_a_castle(cast, time, browse):
    battle = cast.confirm(cast.battle(10_000, 10_000))
    first, tully = World.load().day, cast.garrison(cast.tully)
    catch_up_on(cast, time, missed=4)
    step(20)
    turns.play_turns(actor=cast.staff, battle=battle, turn=1)

    path, gift = f"forces/{tully.pk}/adjust/", {"resource": "gold", "change": 7, "reason": "A gift"}
    api, key = Api(cast.staff), {"Idempotency-Key": "once"}
    answer, page = api.post(path, gift, headers=key), browse(cast.staff).post(f"/{path}", gift)
    assert answer.json()["code"] == "catching_up"
    assert {(it.status_code, it["Retry-After"]) for it in (answer, page)} == {(409, "5")}
    assert "The clock is catching up, and" in page.text
    assert "A gift" in page.text
    assert api.read("clock/")["is_catching_up"]
    assert 0 < (percent := World.load().percent_caught_up) < 99
    assert f'value="{percent}"' in browse().get("/clock/").text

    clock.sweep()
    assert api.post(path, gift, headers=key).status_code == 200
    assert (gold(cast)[2], World.load().day - first, faults()) == (987, 4, [])
    assert "atching up" not in browse().get("/clock/").text


def test_a_catch_up_refuses_a_sheet_only_if_it_touches_a_castle(cast, time):
    catch_up_on(cast, time, missed=4)
    step(20)
    with refused("catching_up"):
        bring(cast, "House,Gold\nTully,7")
    assert bring(cast, "House,Sea\nTully,5").is_saved


def test_writers_get_a_catch_up_done_if_the_beat_is_dead(cast, time):
    time.traveller.shift(timedelta(days=1, hours=1))
    api, gift = Api(cast.staff), {"resource": "gold", "change": 7, "reason": "A gift"}
    path = f"forces/{cast.garrison(cast.tully).pk}/adjust/"
    assert api.post(path, gift).status_code == 409
    assert any(api.post(path, gift).status_code == 200 for _ in range(20))
    assert gold(cast) == [590, 590, 627]


def test_a_pause_stops_a_catch_up_at_the_end_of_the_day_in_hand(cast, time):
    first = World.load().day
    catch_up_on(cast, time, missed=4)
    step()
    with refused("catching_up"):
        cast.end_days()
    time.pause()
    clock.sweep()
    time.resume()
    clock.sweep()
    assert CastleDay.objects.filter(day__gt=first).count() == 3
    assert (gold(cast), World.load().is_catching_up) == ([590, 590, 620], False)


def test_a_castle_that_falls_leaves_its_slice_to_the_fed_ones(cast):
    falling = cast.siege(10_000, garrison=1, food=0)
    riverrun = cast.tully.seat.place
    fed = cast.open([cast.army(cast.lannister, 5_000, riverrun)], [], place=riverrun, siege=True)
    cast.end_days()
    assert "starved out on day 1" in fresh(falling).outcome
    assert (fresh(fed).days, cast.garrison(cast.tully).amounts["food"]) == (1, 600)
    assert (set(Castle.objects.values_list("last_day", "fault")), faults()) == ({(1, "")}, [])
