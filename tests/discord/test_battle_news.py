"""A topic as one message and one result."""

import re

import pytest

from battles.cards.keeping import kept
from battles.models import Topic
from battles.posts.blocks import Line
from battles.selectors.waiting import open_battle
from battles.services import assaults, secrecy, voiding
from tests.battles.reports.test_posts import correct
from tests.cast import Api, fresh
from tests.discord.telling import connect, deliver, nothing_is_unsent, roll
from warroom.discord.news.fitting import fitted, link_to
from warroom.notices import discord as transport
from warroom.notices import webhooks
from warroom.notices.models import Webhook

HASH = re.compile("[0-9a-f]{32}")


@pytest.fixture(autouse=True)
def _quick_cards(monkeypatch, request):
    if not request.node.get_closest_marker("slow"):
        monkeypatch.setattr("battles.cards.painting.paint", str.encode)
    yield
    kept.clear()


@pytest.fixture
def battle(cast, discord):
    """Its message is in the channel."""
    connect(cast, discord)
    battle = cast.confirm(cast.battle(900, 900))
    deliver()
    return battle


def hide(cast, battle, is_hidden=True):
    secrecy.hide_topic(topic=battle.topic, is_hidden=is_hidden, **cast.by_staff)
    deliver()


@pytest.mark.slow
def test_a_whole_siege_is_two_messages(cast, discord, browse):
    connect(cast, discord)
    cast.stock(cast.garrison(cast.lannister), engines=2)
    topic, seen = cast.siege(garrison=2_000, part={"goods": {"engines": 2}}), []

    def look():
        deliver()
        seen.append(discord.texts()[0])

    while not (battle := open_battle(topic)):
        look()
        cast.end_days()
        look()
        assaults.assault(actor=cast.tywin, topic=topic)
    look()
    assert "ned must confirm the tally for Stark" in seen[-1]
    cast.confirm(battle)
    while not fresh(topic).is_over:
        roll(cast, battle)
        look()
    live, result = discord.channel()
    assert live.edits == len(seen) - 1 > 6
    assert not HASH.search("".join(seen))
    assert any("tywin must roll for Lannister in turn 2" in it for it in seen)
    assert live.files == {"card.png": browse().get(f"/topics/{topic.pk}/card.png").content}
    assert all(it.digest in result.text for it in topic.engagements.all()[::-1][:2])
    assert ("taken by storm" in result.text, result.edits) == (True, 0)


def test_edits_that_pile_up_go_as_one(cast, discord, battle):
    discord.script = [429]
    for _ in range(4):
        roll(cast, battle)
        deliver()
    deliver(92)
    (live,) = discord.channel()
    assert (len(discord.requests), live.edits, "Turn 2" in live.text) == (3, 1, True)


def test_a_change_while_an_edit_is_on_its_way_is_not_lost(cast, discord, battle, monkeypatch):
    def send(*message, send=transport.send):
        monkeypatch.setattr(transport, "send", send)
        roll(cast, battle)
        deliver()  # a second worker
        return send(*message)

    roll(cast, battle)
    monkeypatch.setattr(transport, "send", send)
    deliver()
    (live,) = discord.channel()
    assert (live.edits, "Turn 1" in live.text) == (2, True)


@pytest.mark.parametrize("mishap", [502, 504, "hang up"])
def test_an_edit_is_tried_again_without_staff(cast, discord, battle, mishap):
    roll(cast, battle)
    discord.script = [mishap]
    deliver()
    assert not nothing_is_unsent()
    deliver(31)
    assert (len(discord.channel()), nothing_is_unsent()) == (1, True)
    assert discord.channel()[0].edits


def test_a_deleted_message_is_posted_anew(cast, discord, battle):
    discord.messages.clear()
    for _ in range(2):
        roll(cast, battle)
        deliver()
    assert [it.edits for it in discord.channel()] == [1]


def test_a_correction_and_a_void_each_replace_the_result(cast, discord, battle):
    cast.play_out(battle)
    deliver()
    first = fresh(battle).digest
    assert first in discord.texts()[1]
    correct(cast, battle, commit=True)
    if fresh(battle).is_open:
        deliver()
        assert len(discord.texts()) == 1
        cast.play_out(battle)
    deliver()
    _, result = discord.texts()
    assert "the corrected result" in result
    assert fresh(battle).digest in result != first
    voiding.void_topic(actor=cast.staff, topic=battle.topic, reason="A slip")
    deliver()
    assert ["Void: A slip" in it for it in discord.texts()] == [True, True]
    assert not HASH.search("".join(discord.texts()))


def test_hiding_a_topic_takes_it_from_the_worlds_channel_alone(cast, discord, battle):
    connect(cast, discord, 2, at=f"topics/{battle.topic_id}/", thread="55")
    cast.play_out(battle)
    deliver()
    assert discord.channel(2)[0].files
    hide(cast, battle)
    assert (discord.texts(), len(discord.texts(2))) == ([], 2)
    assert not discord.channel(2)[0].files
    assert all("thread_id=55" in it for it in discord.requests if "/webhooks/2/" in it)
    hide(cast, battle, False)
    assert discord.texts() == discord.texts(2)


def test_a_topic_that_is_hidden_before_its_message_goes_is_never_told(cast, discord):
    connect(cast, discord)
    cast.battle(900, 900)
    Topic.objects.update(is_hidden=True)
    deliver()
    assert (discord.requests, nothing_is_unsent()) == ([], True)


def test_a_battle_from_before_the_webhook_is_not_told(cast, discord):
    cast.play_out(old := cast.confirm(cast.battle(900, 900)))
    cast.battle(500, 500)
    connect(cast, discord)
    hide(cast, old)
    hide(cast, old, False)
    assert not discord.requests


def test_only_a_site_with_a_bot_names_its_command(cast, discord, battle, settings):
    assert "/battle" not in discord.texts()[0]
    settings.DISCORD_BOT, settings.SITE_URL = True, "https://war.example.org"
    roll(cast, battle)
    deliver()
    assert discord.texts()[0].endswith(
        f"<https://war.example.org/topics/{battle.topic_id}/>\n"
        f"Type /battle {battle.topic_id} for your buttons."
    )


def test_names_stay_text(cast, discord):
    connect(cast, discord)
    cast.play_out(cast.confirm(cast.battle(900, 900, title="@everyone <@&1> **[a](b)** ||c||")))
    deliver()
    title = r"__**＠everyone ＜＠&1＞ \*\*［a］(b)\*\* \|\|c\|\|"
    assert [it.startswith(title) for it in discord.texts()] == [True, True]


@pytest.mark.parametrize("letter", ["🐉", "*", "a"])
def test_a_long_message_loses_its_end_and_keeps_its_link(settings, letter):
    settings.SITE_URL = "https://war.example.org"
    text = fitted([Line(letter * 60)] * 80, link_to("/topics/1/", "Follow it"))
    assert 1_500 < len(text.encode()) <= 2_000
    assert text.endswith("\n…\nFollow it: <https://war.example.org/topics/1/>")


def test_a_released_program_still_gets_every_turn(cast, discord, browse):
    Api(cast.staff).do("webhooks/new/", name="war", address=discord.address())
    webhooks.connect(actor=cast.staff, name="war", address=discord.address(2))
    assert list(Webhook.objects.values_list("battles", "news")) == [("every_turn", {})] * 2
    page = browse(cast.staff).get("/webhooks/new/").text
    assert re.search(r'<select name="battles"[^>]*>\s*<option value="one_message">', page)
