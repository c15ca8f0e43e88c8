"""A day's taxes, standing payments, upkeep and desertion."""

from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.services import voiding
from ledgers.bundles import Bundle
from ledgers.models import Castle, Entry, Force, House, Posting, StandingPayment
from ledgers.services import (
    castles,
    clock,
    days,
    deals,
    levies,
    regrouping,
    shipping,
    succession,
    timekeeping,
)
from tests.audited import faults
from tests.cast import Api, fresh, refused
from tests.ledgers.dues import charge, gold, raise_army, second_castle, swear, tribute, yields
from warroom.core.numbers import MAX_NUMBER
from warroom.ops.audit import economy


def sound():
    return [*faults(), *economy.faults(Counter())] == []


def test_tax_is_a_share_of_the_houses_own_yield_and_is_not_taxed_again(cast):
    yields(cast, cast.tully.seat, gold=55)
    yields(cast, second_castle(cast, cast.tully, "Harrenhal"), gold=57)
    yields(cast, cast.stark.seat, gold=9)
    api = Api(cast.staff)
    api.do("houses/tully/liege/", liege="stark", tax_percent=10)
    api.do("houses/stark/liege/", liege="lannister", tax_percent=50)
    cast.end_days()
    assert gold(cast.tully, cast.stark, cast.lannister) == [601, 516, 504]
    assert sound()


def test_a_circle_of_lieges_is_neither_offered_nor_accepted(cast, browse):
    swear(cast, cast.tully, cast.stark, 10)
    swear(cast, cast.stark, cast.lannister, 10)
    answer = Api(cast.staff).post("houses/lannister/liege/", {"liege": "tully", "tax_percent": 1})
    assert (answer.status_code, answer.json()["code"]) == (400, "circle_of_lieges")
    assert fresh(cast.lannister).liege is None
    assert 'value="tully"' not in browse(cast.staff).get("/houses/stark/liege/").text
    Api(cast.staff).do("houses/stark/liege/", liege=None)
    assert (fresh(cast.stark).liege, fresh(cast.stark).tax_percent) == (None, 0)


@pytest.mark.postgresql
def test_upkeep_is_rounded_up_once_and_comes_from_the_seat_and_then_the_oldest(cast):
    old = raise_army(cast, cast.stark, 1_100, gold=4)
    young = raise_army(cast, cast.stark, 1_100, gold=50)
    regrouping.lend(actor=cast.ned, force=old, member=cast.reader)
    cast.fleet(cast.stark, 3)
    cast.stock(seat := cast.garrison(cast.stark), gold=2)
    Api(cast.staff).do("upkeep/", resource="gold", per_1000_men=3, per_ship=2)
    cast.end_days()
    assert gold(seat, old, young, cast.lannister) == [0, 0, 43, 500]


def test_tax_comes_before_payments_and_payments_before_upkeep(cast):
    cast.stock(cast.garrison(cast.stark), gold=0)
    yields(cast, cast.tully.seat, gold=100)
    swear(cast, cast.tully, cast.stark, 30)
    tribute(cast, cast.stark, cast.lannister, 25, 2)
    army = raise_army(cast, cast.stark, 1_001)
    levies.set_levy(house=cast.stark, cap=10, pool=0, **cast.by_staff)
    charge(cast, 6)
    cast.rule(desertion_percent=10)
    cast.end_days()
    causes = Entry.objects.filter(is_daily=True).values_list("posting__cause", flat=True)
    assert list(dict.fromkeys(causes)) == ["daily", "tax", "payment", "upkeep", "desertion"]
    assert gold(cast.stark, cast.lannister) == [0, 525]
    assert (fresh(army).men, cast.stark.levy_pool, cast.garrison(cast.stark).men) == (
        900,
        101,
        40_000,
    )
    assert sound()


def test_a_besieged_seat_neither_receives_nor_pays_and_its_besiegers_desert(cast):
    topic = cast.siege(10_000)
    cast.stock(cast.garrison(cast.lannister), gold=0)
    relief = raise_army(cast, cast.stark, 1_000)
    yields(cast, cast.tully.seat, gold=100)
    swear(cast, cast.tully, cast.stark, 50)
    tribute(cast, cast.tully, cast.stark, 1, 5)
    charge(cast, 2)
    cast.rule(desertion_percent=100)
    cast.end_days()
    assert gold(cast.tully, cast.garrison(cast.stark)) == [599, 500]
    assert fresh(relief).is_disbanded
    assert [it.men for it in topic.forces_on("attacker")] == [1]
    assert sound()


def test_an_army_in_a_battle_loses_nobody_until_it_is_settled(cast):
    battle = cast.battle(10_000, 100)
    [host] = battle.topic.forces_on("attacker")
    charge(cast, 1_000)
    cast.rule(desertion_percent=10)
    cast.end_days()
    cast.play_out(cast.confirm(battle))
    left = fresh(host).men
    assert not host.entries.filter(posting__cause="desertion").exists()
    cast.end_days()
    assert fresh(host).men == left * 9 // 10
    voiding.void_topic(topic=battle.topic, **cast.by_staff)
    assert fresh(host).men == 10_000 - (left - left * 9 // 10)
    assert sound()


def test_armies_aboard_and_on_the_road_desert_but_a_march_keeps_its_last_man(cast, time):
    march = time.march(cast.stark, 3)
    aboard = raise_army(cast, cast.stark, 100)
    shipping.board(actor=cast.ned, army=aboard, fleet=cast.fleet(cast.stark, 2))
    charge(cast, 1_000)
    cast.rule(desertion_percent=100)
    time.run(days=1)
    assert (fresh(march.force).men, fresh(aboard).is_disbanded) == (1, True)
    time.run(days=2)
    assert (fresh(march).state, sound()) == ("arrived", True)


def test_a_house_with_no_seat_pays_from_its_armies_and_receives_no_tax(cast):
    castles.edit_castle(castle=cast.tully.seat, house=cast.lannister, **cast.by_staff)
    army = Force.objects.active().get(house=cast.tully)
    yields(cast, cast.stark.seat, gold=100)
    swear(cast, cast.stark, cast.tully, 50)
    tribute(cast, cast.stark, cast.tully, 45, 5)
    charge(cast, 1)
    cast.end_days()
    assert gold(cast.stark, army) == [555, 5]


def test_what_does_not_fit_under_the_ceiling_stays_with_the_payer(cast):
    cast.stock(cast.garrison(cast.stark), gold=MAX_NUMBER - 3)
    yields(cast, cast.lannister.seat, gold=100)
    swear(cast, cast.lannister, cast.stark, 50)
    tribute(cast, cast.lannister, cast.stark, 10, 5)
    cast.end_days()
    assert gold(cast.stark, cast.lannister) == [MAX_NUMBER, 597]
    assert not cast.tywin.notices.filter(text__contains="could not pay").exists()


def test_extinction_frees_vassals_and_ends_payments(cast):
    swear(cast, cast.stark, cast.tully, 10)
    swear(cast, cast.tully, cast.lannister, 10)
    tribute(cast, cast.stark, cast.tully, 5, 9)
    tribute(cast, cast.tully, cast.stark, 7, 9)
    succession.extinguish(
        house=cast.tully, castles_to=cast.lannister, forces_to=None, **cast.by_staff
    )
    cast.end_days()
    assert not House.objects.exclude(liege=None).exists()
    assert {it.state for it in StandingPayment.objects.all()} == {"ended"}
    assert (gold(cast.stark), sound()) == ([500], True)


@pytest.fixture
def owing(cast):
    """Each day Stark pays 10 in tax, 5 in tribute and 2 in upkeep, out of 100."""
    yields(cast, cast.stark.seat, gold=100)
    swear(cast, cast.stark, cast.tully, 10)
    tribute(cast, cast.stark, cast.lannister, 5, 100)
    raise_army(cast, cast.stark, 1_000)
    charge(cast, 2)

    def has_paid_for(days):
        due = [500 + it * days for it in (83, 10, 5)]
        return gold(cast.stark, cast.tully, cast.lannister) == due and sound()

    return has_paid_for


def test_each_day_counts_once_through_outages_pauses_and_days_ended_by_hand(cast, time, owing):
    time.skip(days=1, hours=23)
    time.skip(hours=1)
    assert owing(2)
    time.pause()
    time.run(days=3)
    cast.end_days()
    time.resume()
    assert owing(3)
    time.skip(days=4)
    assert owing(3)
    timekeeping.release_clock(actor=cast.staff, run_missed_days=True)
    assert owing(7)
    time.skip(days=4)
    timekeeping.release_clock(actor=cast.staff, run_missed_days=False)
    assert owing(7)


def test_a_worker_that_dies_after_the_dues_leaves_the_day_to_the_next(time, owing, monkeypatch):
    def die(*arguments):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(days, "tell_of_healing", die)
        time.run(days=1)
    assert owing(0)
    clock.sweep()
    assert owing(1)


@pytest.mark.parametrize("mended_by", ["the beat", "the next day"])
def test_a_castle_whose_day_failed_is_taxed_when_it_is_run(cast, time, mended_by):
    yields(cast, cast.stark.seat, gold=15)
    late = second_castle(cast, cast.stark, "Moat")
    Castle.objects.filter(pk=late.pk).update(yields={"gold": "not a number"})
    swear(cast, cast.stark, cast.tully, 10)
    army = raise_army(cast, cast.stark, 1_000)
    charge(cast, 1, good="engines")
    cast.rule(desertion_percent=10)
    cast.end_days(2)
    assert (gold(cast.tully), fresh(army).men) == ([502], 1_000)
    yields(cast, late, gold=15)
    if mended_by == "the beat":
        time.run(minutes=1)
    else:
        cast.end_days()
    assert (gold(cast.tully), sound()) == ([506 if mended_by == "the beat" else 509], True)


def test_a_void_gives_a_castle_its_own_days_but_not_its_captors_dues(cast):
    topic = cast.siege(10_000, garrison=1, food=0)
    yields(cast, cast.stark.seat, gold=100, food=0)
    cast.end_days()
    assert fresh(cast.stark.seat).house == cast.lannister
    swear(cast, cast.lannister, cast.tully, 10)
    cast.end_days(2)
    voiding.void_topic(topic=topic, **cast.by_staff)
    assert (gold(cast.stark, cast.lannister, cast.tully), sound()) == ([680, 500, 520], True)


def test_a_void_names_the_upkeep_that_spent_what_must_go_back(cast):
    topic = cast.siege(10_000, garrison=1, food=0)
    cast.end_days()
    charge(cast, 60)
    cast.end_days()
    with refused("blocked", "parted with 100 gold: Upkeep. Put 100 back"):
        voiding.void_topic(topic=topic, **cast.by_staff)


def test_an_offered_castle_may_pay_old_dues_but_not_be_drained_by_a_new_payment(cast, owing):
    def offer(castle):
        gives = Bundle(castles=(castle.pk,))
        houses = {"house": castle.house, "partner": cast.tully}
        return deals.propose_deal(actor=cast.staff, gives=gives, asks=Bundle(), **houses)

    honest, drained = offer(fresh(cast.stark.seat)), offer(fresh(cast.lannister.seat))
    tribute(cast, cast.lannister, cast.tully, 400, 1)
    cast.end_days()
    deals.accept_deal(actor=cast.staff, deal=honest)
    with refused("not_held", "has parted with 395 gold"):
        deals.accept_deal(actor=cast.staff, deal=drained)


def test_the_journal_shows_dues_only_on_request(cast, owing, browse):
    cast.end_days()
    for path in ("/journal/", "/houses/stark/", "/sheets/journal.csv"):
        plain, whole = (browse().get(path + it).getvalue() for it in ("", "?daily=1"))
        assert (b"upkeep of day" in plain, b"upkeep of day" in whole) == (False, True)


def test_a_day_takes_as_many_queries_for_more_dues(cast):
    counts = []
    cast.end_days()
    charge(cast, 1)
    for house in (cast.stark, cast.lannister, cast.tully):
        yields(cast, house.seat, gold=100)
    for house in (cast.stark, cast.lannister):
        swear(cast, house, cast.tully, 10)
        tribute(cast, house, cast.tully, 1, 9)
        raise_army(cast, house, 1_000)
        with CaptureQueriesContext(connection) as queries:
            cast.end_days()
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert gold(cast.tully) == [733]


def test_the_audit_finds_what_was_tampered_with(cast, owing):
    cast.end_days()
    StandingPayment.objects.update(paid=6)
    House.objects.filter(pk=cast.tully.pk).update(liege=cast.stark)
    Posting.objects.filter(cause="upkeep").update(cause="tax")
    found = " ".join(economy.faults(Counter()))
    for words in (
        "own liege",
        "not the one of a day",
        "is -2 out",
        "more than was agreed",
        "+6 gold",
    ):
        assert words in found
