from datetime import timedelta

import pytest
from django.utils import timezone

from battles.proofs.verifier import verify
from battles.services.lineups import Lineup
from battles.tourneys.models import Entry
from battles.tourneys.services import entering, hosting, playing
from battles.tourneys.services.hosting import Plan
from ledgers.models import Injury, Posting
from ledgers.services import characters
from tests import audited
from tests.battles.tourneys.lists import JOUST, gold
from tests.cast import fresh, refused

HOURLY = {"round_every": timedelta(hours=1)}
EVERY_EVENT = [
    Plan("joust", "sharp", 100, 10),
    Plan("melee", "sharp", 100, 10),
    Plan("archery_contest", "", 100, 10),
    Plan("duel", "sharp", 100, 10),
]


def test_prizes_are_set_aside_and_then_paid_once(cast, lists):
    tourney, houses = lists.with_both(), (cast.tully, cast.stark, cast.lannister)
    assert (gold(*houses), audited.faults()) == ([100, 500, 500], [])
    lists.start(tourney)
    assert (tourney.state, tourney.outcome) == ("finished", "Robb wins the joust.")
    assert (gold(*houses), audited.faults()) == ([100, 800, 600], [])
    with refused("stale"):
        lists.start(tourney)
    with refused("stale"):
        lists.play(tourney)
    playing.play_due_rounds()
    assert gold(*houses) == [100, 800, 600]
    assert tourney.outcome in cast.ned.notices.get(key=tourney.notice_key).text


def test_a_host_cannot_promise_more_than_it_has_within_reach(cast, lists):
    with refused("not_held", "501 gold"):
        lists.announce(Plan("joust", prize=501))
    with refused("no_host"):
        lists.announce(host=None)
    cast.siege()
    with refused("not_held"):
        lists.announce(host=cast.stark)
    assert lists.announce(Plan("joust"), host=None).postings.count() == 0


def test_the_clock_plays_a_round_at_a_time_and_waits_in_a_pause(lists, time):
    tourney = lists.with_both(**HOURLY)
    lists.add(tourney, 3)

    def after(**span):
        time.run(**span)
        return fresh(tourney).state, fresh(tourney).rounds_played

    assert after(minutes=59) == ("open", 0)
    assert after(minutes=1) == ("playing", 0)
    assert after(hours=1) == ("playing", 1)
    time.pause()
    assert after(hours=5) == ("playing", 1)
    time.resume()
    assert after(seconds=5) == ("playing", 2)
    assert after(minutes=59) == ("playing", 2)
    assert after(minutes=1) == ("finished", 3)


def test_with_no_time_between_rounds_the_clock_plays_it_all(cast, lists, time):
    tourney = lists.with_both(*EVERY_EVENT)
    lists.add(tourney, 9)
    time.run(hours=1)
    tourney = fresh(tourney)
    assert (tourney.state, tourney.rounds_played, audited.faults()) == ("finished", 10, [])
    assert gold(cast.stark) == [900]
    assert "its 22 bouts" in verify(tourney.proof_data, tourney.digest).lines[0]


def test_a_round_that_was_seen_is_played_once(cast, lists):
    tourney = lists.with_both(**HOURLY)
    lists.add(tourney, 2)
    lists.play(lists.start(tourney))
    with refused("stale"):
        playing.play(actor=cast.staff, tourney=tourney, round_number=1)
    assert fresh(tourney).rounds_played == 1


def test_too_few_entrants_give_the_prizes_back(cast, lists, time):
    lone, half = (
        lists.announce(Plan("joust", prize=50)),
        lists.announce(JOUST, Plan("melee", "", 7)),
    )
    lists.enter(lone, lists.robb)
    lists.enter(half, lists.robb)
    lists.enter(half, lists.jaime, events=["joust"])
    with refused("too_few_entrants"):
        lists.start(lone)
    time.run(hours=1)
    assert (fresh(lone).state, fresh(half).state) == ("called_off", "finished")
    assert (gold(cast.tully), audited.faults()) == ([100], [])


def test_a_guest_rides_off_with_the_prize(cast, lists):
    tourney = lists.announce()
    lists.enter(tourney, lists.jaime)
    lists.add(tourney, 1, skill=100)
    lists.start(tourney)
    assert (gold(cast.tully, cast.lannister), audited.faults()) == ([100, 600], [])


@pytest.mark.parametrize("harm", ["wounded", "maimed"])
def test_an_injury_counts_in_the_next_event(cast, lists, harm):
    lists.falls_are(harm)
    tourney = lists.start(lists.with_both(Plan("joust", "sharp"), Plan("archery_contest")))
    joust, archery = (it.match.bout for it in tourney.matches.all())
    skills = [{it.name: it.skill for it in bout.entrants}["Jaime"] for bout in (joust, archery)]
    assert skills == [0, -2 if harm == "wounded" else -3]
    assert cast.lannister.entries.filter(detail__startswith=f"Jaime is {harm} in the joust").get()
    assert (Injury.objects.count(), audited.faults()) == (1, [])


def test_the_dead_do_not_come_to_the_next_event_but_their_house_is_paid(cast, lists):
    lists.falls_are("dead")
    tourney = lists.start(lists.with_both(Plan("joust", "sharp", 30, 20), Plan("duel", "", 9, 5)))
    assert fresh(lists.jaime).state == "dead"
    assert tourney.matches.last().words == "Jaime did not take the field. Robb goes through."
    assert (gold(cast.tully, cast.stark, cast.lannister), audited.faults()) == ([441, 539, 520], [])


@pytest.mark.parametrize("how", ["withdraws", "dies", "commands", "changes player"])
def test_one_who_is_gone_after_the_draw_gives_a_walkover(cast, lists, how):
    tourney = lists.start(lists.with_both(Plan("joust", "sharp", 300, 100), **HOURLY))
    robb = {"character": lists.robb, **cast.by_staff}
    if how == "withdraws":
        entering.withdraw(actor=cast.ned, entrant=tourney.entrants.first(), events=["joust"])
    elif how == "dies":
        characters.edit_character(state="dead", **robb)
    elif how == "changes player":
        characters.edit_character(player=cast.reader, **robb)
    else:
        wolves = cast.army(cast.stark, 900, characters=[lists.robb])
        cast.open([cast.army(cast.lannister, 900)], Lineup([wolves], [lists.robb]))
    assert lists.play(tourney).outcome == "Jaime wins the joust."
    assert (gold(cast.tully, cast.lannister), audited.faults()) == ([200, 800], [])
    standing = "withdrawn" if how == "withdraws" else "did not take the field"
    assert Entry.objects.get(entrant__character=lists.robb).standing == standing
    is_told = cast.ned.notices.filter(text__contains="forfeits the joust. Robb has a command")
    assert is_told.exists() == (how == "commands")


def test_with_nobody_left_nobody_wins(cast, lists):
    tourney = lists.start(lists.with_both(**HOURLY))
    for it in tourney.entrants.all():
        entering.withdraw(actor=cast.staff, entrant=it, events=["joust"])
    assert lists.play(tourney).outcome == "Nobody was left to win."
    assert (gold(cast.tully), audited.faults()) == ([500], [])


def test_a_tourney_keeps_the_rules_that_it_was_announced_with(cast, lists):
    tourney = lists.with_both(Plan("archery_contest"))
    cast.rule(arrows=2)
    throw = lists.start(tourney).matches.get().match.record.rounds[0].throws[0]
    assert len(throw.dice) == 7


def test_only_an_open_tourney_is_called_off_or_put_back(cast, lists):
    tourney, later = lists.with_both(**HOURLY), timezone.now() + timedelta(days=2)
    hosting.postpone(actor=cast.staff, tourney=tourney, closes_at=later)
    assert fresh(tourney).due_at == later
    hosting.call_off(tourney=tourney, **cast.by_staff)
    assert (tourney.state, tourney.due_at, gold(cast.tully)) == ("called_off", None, [500])
    with refused("stale"):
        hosting.call_off(tourney=lists.start(lists.with_both(**HOURLY)), **cast.by_staff)
    assert audited.faults() == []


def test_the_audit_notices_a_prize_or_a_wound_that_is_not_the_journals(lists):
    lists.falls_are("wounded")
    tourney = lists.start(lists.with_both(Plan("joust", "sharp", 300, 100)))
    Entry.objects.filter(place=1).update(won=301)
    Posting.objects.filter(source=tourney.source("joust:1")).update(source="")
    found = " ".join(audited.faults())
    assert "its events is not what its proof says" in found
    assert "is wounded 1 times by the dice, and 0 in the journal" in found
    assert "is due +301, but the journal has +300" in found


@pytest.mark.parametrize(("harm", "skills"), [("dead", None), ("wounded", {100, -2})])
def test_a_guest_carries_a_fate_into_the_next_event(lists, harm, skills):
    lists.falls_are(harm)
    tourney = lists.announce(Plan("joust", "sharp"), Plan("archery_contest"))
    lists.enter(tourney, lists.robb)
    lists.add(tourney, 1)
    bout = lists.start(tourney).matches.last().match.bout
    assert (bout and {it.skill for it in bout.entrants}, audited.faults()) == (skills, [])
