"""Who is told of another House's movement, and when."""

import pytest

from battles.rules.corrections import Correction
from battles.services import corrections, turns, voiding
from battles.services.secrecy import hide_topic
from ledgers.parts import Part
from ledgers.services import (
    adjustments,
    holders,
    marches,
    movements,
    regrouping,
    secrecy,
    shipping,
    timekeeping,
)
from tests.audited import faults
from tests.cast import fresh
from tests.ledgers.roads import lay_roads
from tests.passing_time import time_in
from warroom.accounts.models import Member
from warroom.notices.models import Notice

ARMY = "1st Stark army (1,000 men)"
PASSING = f"{ARMY} is passing through Riverrun, on its way to Rock."


@pytest.fixture
def time(cast):
    lay_roads(cast)
    cast.edmure = Member.objects.create_user("edmure")
    holders.set_holders(house=cast.tully, holders=[cast.edmure], **cast.by_staff)
    for house in (cast.stark, cast.lannister, cast.tully):
        cast.stock(cast.garrison(house), food=100_000)
    Notice.objects.all().delete()
    with time_in(cast) as time:
        yield time


def told(member):
    return [it.text for it in member.notices.order_by("id")]


def march_on_the_rock(cast, time, days=4, **options):
    """By way of the ford, a quarter of the way, and Riverrun, at three quarters."""
    garrison = cast.garrison(cast.stark)
    movement = movements.request_movement(
        actor=cast.ned, force=garrison, destination=cast.rock, part=Part(1_000), **options
    )
    return time.accept(movement, days)


def passes_in(cast, time, hours):
    """Riverrun is told then, and not a minute sooner."""
    before = len(told(cast.edmure))
    time.run(hours=hours, minutes=-1)
    assert len(told(cast.edmure)) == before
    time.run(minutes=1)
    (news,) = told(cast.edmure)[before:]
    return news


def test_holders_are_told_of_the_march_the_passing_and_the_arrival(cast, time):
    movement = march_on_the_rock(cast, time)
    warning = f"{ARMY} is marching on Rock, 4 days away."
    assert (told(cast.tywin), told(cast.edmure)) == ([warning], [])
    assert passes_in(cast, time, 72) == PASSING
    time.run(days=1)
    assert told(cast.tywin) == [warning, f"{ARMY} has arrived at Rock."]
    assert [it.url for it in cast.tywin.notices.order_by("id")] == [
        movement.get_absolute_url(),
        cast.rock.get_absolute_url(),
    ]
    assert (told(cast.edmure), told(cast.reader), faults()) == ([PASSING], [], [])
    assert not any("(1,000 men)" in it for it in told(cast.ned))


def test_a_march_of_no_days_is_seen_once_at_each_place(cast, time):
    march_on_the_rock(cast, time, 0)
    assert (told(cast.edmure), told(cast.tywin)) == ([PASSING], [f"{ARMY} has arrived at Rock."])


def test_those_there_as_it_passes_are_told_and_a_borrower_too(cast, time):
    march_on_the_rock(cast, time)
    lions = cast.army(cast.lannister, 10)
    cast.army(cast.lannister, 20)
    regrouping.lend(actor=cast.tywin, force=lions, member=cast.reader)
    Notice.objects.all().delete()
    time.run(days=1)
    at_the_ford = [PASSING.replace("Riverrun", "Ford")]
    assert (told(cast.tywin), told(cast.reader)) == (at_the_ford, at_the_ford)


@pytest.mark.parametrize("hidden", ["march", "ledger"])
def test_what_is_hidden_is_seen_only_as_it_arrives(cast, time, hidden):
    if hidden == "ledger":
        secrecy.hide_ledgers(every=False, houses=[cast.stark], **cast.by_staff)
    movement = march_on_the_rock(cast, time, is_secret=hidden == "march")
    turn = {"movement": movement, "arrives_at": movements.after_days(4), **cast.by_staff}
    marches.redirect(destination=cast.riverrun, **turn)
    marches.redirect(destination=cast.rock, **turn)
    time.run(days=3.9)
    assert (told(cast.tywin), told(cast.edmure)) == ([], [])
    time.run(days=1)
    who = ARMY if hidden == "march" else "An army of Stark"
    assert (told(cast.tywin), told(cast.edmure)) == ([f"{who} has arrived at Rock."], [])


def test_a_secret_march_passes_unseen(cast, time):
    movement = march_on_the_rock(cast, time, is_secret=True)
    time.run(days=5)
    assert (told(cast.edmure), movement.stops.filter(is_passed=True).count()) == ([], 2)


def test_the_days_that_staff_give_spread_the_stops(cast, time):
    movement = march_on_the_rock(cast, time, 8)
    time.run(days=4)  # half-way, so Riverrun is half of what is left
    arrival = movements.after_days(1)
    marches.redirect(movement=movement, destination=cast.rock, arrives_at=arrival, **cast.by_staff)
    assert told(cast.tywin) == [f"{ARMY} is marching on Rock, 1 day away."]
    assert passes_in(cast, time, 12) == PASSING


def test_a_pause_delays_the_passing_and_a_day_by_hand_brings_it_on(cast, time):
    march_on_the_rock(cast, time)
    time.run(days=1)
    time.pause()
    time.run(days=9)
    cast.end_days()
    time.resume()
    assert passes_in(cast, time, 24) == PASSING


def test_days_by_hand_pass_places_even_in_a_pause(cast, time):
    time.pause()
    time.run(days=2)
    march_on_the_rock(cast, time)
    cast.end_days(2)
    assert told(cast.edmure) == []
    cast.end_days()
    assert told(cast.edmure) == [PASSING]


def test_nobody_passes_while_the_clock_holds(cast, time):
    march_on_the_rock(cast, time)
    time.skip(days=6)
    assert told(cast.edmure) == []
    timekeeping.release_clock(actor=cast.staff, run_missed_days=True)
    assert cast.edmure.notices.get().pk < cast.tywin.notices.get(text__contains="arrived").pk


def test_a_recalled_force_passes_the_same_places_on_its_way_home(cast, time):
    movement = march_on_the_rock(cast, time)
    time.run(days=3.5)
    marches.ask_for_recall(actor=cast.ned, movement=movement)
    marches.answer_recall(actor=cast.staff, movement=movement, granted=True)
    assert told(cast.tywin) == [f"{ARMY} is no longer bound for Rock."]
    assert passes_in(cast, time, 12) == PASSING.replace("Rock", "Winterfell")
    time.run(days=3)
    passed = [it.place.name for it in movement.stops.filter(is_passed=True)]
    assert passed == ["Ford", "Riverrun", "Riverrun", "Ford"]
    assert fresh(movement).force.place == cast.winterfell


@pytest.mark.parametrize("how", ["recalled", "halted", "sent elsewhere"])
def test_a_place_that_is_never_reached_is_not_told(cast, time, how):
    movement = march_on_the_rock(cast, time)
    time.run(days=2)
    if how == "recalled":
        marches.ask_for_recall(actor=cast.ned, movement=movement)
        marches.answer_recall(actor=cast.staff, movement=movement, granted=True)
    elif how == "halted":
        marches.halt(movement=movement, place=cast.ford, **cast.by_staff)
    else:
        turn = {"destination": cast.hills, "arrives_at": movements.after_days(3)}
        marches.redirect(movement=movement, **turn, **cast.by_staff)
    time.run(days=9)
    assert (told(cast.edmure), told(cast.tywin)) == ([], [f"{ARMY} is no longer bound for Rock."])


@pytest.mark.slow
def test_an_arrival_that_a_battle_hurried_and_undid_is_told_once(cast, time):
    movement = march_on_the_rock(cast, time)
    topic = cast.open([movement.force], [cast.garrison(cast.lannister)], place=cast.rock).topic
    arrivals = cast.tywin.notices.filter(text__contains="has arrived")
    assert arrivals.count() == 1
    time.pause()
    time.run(days=2)
    time.resume()
    voiding.void_topic(topic=topic, **cast.by_staff)
    assert arrivals.count() == 0
    assert passes_in(cast, time, 72) == PASSING
    time.run(days=1)
    assert arrivals.count() == 1


def retreat_to_riverrun(cast, **options):
    starks = cast.army(cast.stark, 8_000, cast.riverrun)
    cast.march_to(starks, cast.ford)
    battle = cast.open([cast.army(cast.lannister, 9_000)], [starks], typed_dice=True, **options)
    cast.win_turn(cast.confirm(battle))
    cast.edmure.notices.all().delete()
    turns.leave_field(actor=cast.ned, battle=battle, side="defender", turn=2, how="retreat")
    return fresh(battle)


@pytest.mark.slow
def test_a_correction_does_not_tell_of_a_retreat_again_and_a_void_takes_it_back(cast, time):
    battle = retreat_to_riverrun(cast)
    warning = cast.edmure.notices.get()
    assert "is falling back to Riverrun" in warning.text
    for commit in (False, True):
        mending = {"mending": Correction(homeland=1), "commit": commit}
        corrections.correct(battle=fresh(battle), revision=1, turn=2, **mending, **cast.by_staff)
    assert cast.edmure.notices.get() == warning
    voiding.void_topic(topic=battle.topic, **cast.by_staff)
    assert "is no longer bound for Riverrun" in cast.edmure.notices.get().text


@pytest.mark.slow
@pytest.mark.parametrize("hidden", ["from the start", "afterwards"])
def test_a_hidden_battles_retreat_is_seen_only_as_it_arrives(cast, time, hidden, browse):
    battle = retreat_to_riverrun(cast, is_hidden=hidden == "from the start")
    if hidden == "afterwards":
        hide_topic(topic=battle.topic, is_hidden=True, **cast.by_staff)
    assert told(cast.edmure) == []
    time.run(days=5)
    notice = cast.edmure.notices.get()
    assert notice.text.endswith("men) has arrived at Riverrun.")
    assert browse(cast.edmure).get(notice.url).status_code == 200


@pytest.mark.parametrize("is_secret", [False, True])
def test_passengers_are_told_when_their_fleet_sails_and_lands(cast, time, is_secret):
    fleet = cast.fleet(cast.stark, 9)
    for name in ("Lions", "Cubs"):
        army = adjustments.add_force(
            house=cast.lannister, kind="army", place=cast.ford, size=50, name=name, **cast.by_staff
        )
        shipping.board(actor=cast.staff, army=army, fleet=fleet)
    Notice.objects.all().delete()
    voyage = movements.request_movement(
        actor=cast.ned, force=fleet, destination=cast.riverrun, is_secret=is_secret
    )
    time.accept(voyage, 1)
    time.run(days=1)
    aboard = "1st Stark fleet, with Lions aboard,"
    assert told(cast.tywin) == [
        f"{aboard} has sailed{'' if is_secret else ' for Riverrun'}.",
        f"{aboard} has arrived at Riverrun.",
    ]
    assert told(cast.edmure)[-1] == (
        "1st Stark fleet (9 ships), carrying Lions of Lannister (50 men) "
        "and Cubs of Lannister (50 men), has arrived at Riverrun."
    )


@pytest.mark.parametrize("short_before", [False, True])
def test_defenders_are_told_once_that_hunger_has_begun_to_kill(cast, short_before):
    if short_before:
        cast.stock(cast.garrison(cast.stark), food=0)
        cast.end_days()
    topic = cast.siege(food=0 if short_before else 20)
    hunger = Notice.objects.filter(text__contains="hunger has begun to kill")
    while fresh(topic.castle).garrison.men == 2_000:
        assert not hunger.exists()
        cast.end_days()
    first = hunger.get()
    assert (first.member, first.url) == (cast.ned, topic.get_absolute_url())
    cast.end_days(2)
    assert hunger.get() == first
