"""Marches, contacts, tourneys, the chronicle and the staff desk."""

from datetime import timedelta

import pytest
from django.utils import timezone

from battles.services import sieges
from battles.services.secrecy import hide_topic
from ledgers.models import Movement
from ledgers.services import movements
from ledgers.services.secrecy import hide_ledgers
from tests.battles.plots.plotting import TITLE, opened, staff_holding
from tests.battles.tourneys.lists import Lists
from tests.cast import Api, fresh
from tests.discord.telling import connect, deliver
from warroom.discord.models import Lookout
from warroom.discord.news import telling


def only(cast, discord, kind):
    return connect(cast, discord, battles="none", **{kind: True})


def ask_in_secret(cast):
    march = cast.ask(cast.stark, 500)
    Movement.objects.filter(pk=march.pk).update(is_secret=True)
    return fresh(march)


def test_nothing_but_battles_is_told_unless_it_is_chosen(cast, discord):
    connect(cast, discord)
    cast.army(cast.stark, 500), cast.army(cast.lannister, 500), cast.ask(cast.stark, 10)
    deliver()
    assert not discord.requests


def test_a_march_is_told_once_from_when_it_was_turned_on(cast, discord, time):
    webhook = connect(cast, discord)
    time.march(cast.lannister, 5)
    time.run(minutes=1)
    Api(cast.staff).do(f"webhooks/{webhook.pk}/news/", marches=True)
    time.march(cast.stark, 1), time.accept(ask_in_secret(cast), 1)
    deliver()
    time.run(days=1, minutes=1)
    deliver()
    Lookout.objects.update(mark="")
    deliver()
    assert discord.texts() == [
        "Stark marches from Winterfell for Ford with 1,000 men.",
        "Stark reaches Ford with 1,000 men.",
        "Stark reaches Ford with 500 men.",  # a secret only while it was on the road
    ]


@pytest.mark.parametrize("kind", ["marches", "contacts"])
def test_what_is_hidden_while_it_waits_is_not_sent(cast, discord, kind):
    webhook = only(cast, discord, kind)
    cast.army(cast.stark, 500), cast.army(cast.lannister, 500)
    telling.look()
    assert webhook.deliveries.filter(state="waiting")
    hide_ledgers(every=True, houses=[], **cast.by_staff)
    deliver()
    assert not discord.requests


def test_a_second_worker_tells_nothing_twice(cast, discord, monkeypatch):
    only(cast, discord, "marches")
    cast.army(cast.stark, 500)
    look = telling._look_everywhere

    def overtaken():
        monkeypatch.setattr(telling, "_look_everywhere", look)
        deliver()
        assert not discord.requests
        deliver(telling.LEASE.total_seconds() + 1)
        look()

    monkeypatch.setattr(telling, "_look_everywhere", overtaken)
    deliver(), deliver(300)
    assert discord.texts() == ["Stark reaches Ford with 500 men."]


def test_a_contact_is_news_when_it_begins(cast, discord):
    wolves, _ = cast.army(cast.stark, 500), cast.army(cast.lannister, 700)
    only(cast, discord, "contacts")
    cast.army(cast.lannister, 100)
    deliver()
    assert not discord.requests
    cast.march_to(wolves, cast.stark.seat.place)
    deliver()
    cast.army(cast.stark, 300)
    deliver()
    cast.army(cast.stark, 300)
    deliver()
    (text,) = discord.texts()
    assert "Stark (300 men)" in text
    assert text.endswith("stand face to face at Ford.")


def test_a_fight_does_not_make_its_contact_new(cast, discord):
    only(cast, discord, "contacts")
    winterfell = cast.stark.seat.place
    lions = cast.army(cast.lannister, 700, winterfell)
    deliver()
    siege = cast.open([lions], [], place=winterfell, siege=True)
    deliver()
    sieges.give_up(actor=cast.tywin, topic=siege, side="attacker")
    deliver()
    assert len(discord.texts()) == 1


def test_hiding_a_battle_does_not_announce_its_armies(cast, discord):
    topic = cast.battle().topic
    only(cast, discord, "contacts")
    hide_topic(topic=topic, is_hidden=True, **cast.by_staff)
    deliver()
    assert not discord.requests


def test_a_tourney_is_announced_and_won(cast, discord):
    only(cast, discord, "tourneys")
    lists = Lists(cast)
    tourney = lists.start(lists.with_both())
    deliver()
    announced, won = discord.texts()
    assert f"{tourney} is announced" in announced
    assert "Robb" in won


def test_a_week_is_told_once_it_is_over(cast, discord, time):
    time.run(days=7 - timezone.now().weekday())  # a Monday
    only(cast, discord, "chronicle")
    cast.army(cast.stark, 500)
    for days in (0, 6, 1, 1, 7):
        time.traveller.shift(timedelta(days=days))
        deliver()
        assert bool(discord.texts()) == (days in (1, 7))
    (week,) = discord.texts()
    assert "The chronicle of" in week
    assert "Stark reaches Ford with 500 men." in week


def test_the_desk_is_one_message_that_is_posted_afresh_for_what_is_new(cast, discord, browse):
    assert "only staff may see" in browse(cast.staff).get("/webhooks/new/").text
    first = ask_in_secret(cast)
    webhook = only(cast, discord, "desk")
    deliver()
    (before,) = discord.channel()
    cast.ask(cast.lannister, 500)
    deliver()
    (after,) = discord.channel()
    assert (after.id > before.id, "Waiting for staff: 2" in after.text) == (True, True)
    movements.accept_movement(actor=cast.staff, movement=first, arrives_at=timezone.now())
    deliver()
    assert (discord.channel(), after.edits) == ([after], 1)
    assert ("Lannister asks" in after.text, "Stark" in after.text) == (True, False)
    Api(cast.staff).do(f"webhooks/{webhook.pk}/news/", desk=False)
    deliver()
    assert not discord.channel()


def test_the_desk_has_no_plot_that_any_of_staff_is_kept_out_of(cast, discord):
    staff_holding(cast, cast.lannister)
    only(cast, discord, "desk")
    opened(cast, is_kept_from_target=True)
    deliver()
    assert not discord.requests
    opened(cast, title="For all staff", target_house=cast.tully)
    deliver()
    (text,) = discord.texts()
    assert ("For all staff" in text, TITLE in text) == (True, False)
