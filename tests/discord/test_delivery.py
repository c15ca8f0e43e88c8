import re

import pytest
from django.core import serializers
from django.db import connection

from battles.models import Topic
from battles.services import turns
from tests.battles.reports.test_posts import correct
from tests.cast import HIGH, LOW, Api, fresh, refused
from tests.discord.stand_in import TOKEN
from tests.discord.telling import deliver
from warroom.notices import discord as transport
from warroom.notices import outbox, webhooks
from warroom.notices.addresses import is_allowed
from warroom.notices.models import Delivery, Notice
from warroom.ops import tasks
from warroom.world.models import Receipt, StaffLogEntry


@pytest.fixture
def webhook(cast, discord):
    return webhooks.connect(actor=cast.staff, name="war", address=discord.address())


@pytest.fixture
def first(cast, discord):
    """The first of two posts that wait."""
    webhook = webhooks.connect(actor=cast.staff, name="war", address=discord.address(), topic_id=1)
    webhooks.enqueue(webhook, 1, ["one", "two"])
    return webhook.deliveries.first()


@pytest.mark.slow
@pytest.mark.postgresql
def test_a_battle_arrives_in_order_and_only_from_the_task(
    transactional_db, cast, discord, webhook, monkeypatch
):
    discord.allowance = (100, 1)
    battle = cast.confirm(cast.battle(title="@everyone"))
    cast.play_out(battle)
    assert not discord.requests

    def send(*message, send=transport.send):
        assert not connection.in_atomic_block
        return send(*message)

    monkeypatch.setattr(transport, "send", send)
    tasks.deliver.apply().get()
    battle, texts = fresh(battle), discord.texts()
    headings = re.findall(r"\*\*(The tally|Turn \d+|The battle: the result)", "".join(texts))
    fought = [f"Turn {turn.number}" for turn in battle.turns.all()]
    assert headings == ["The tally", *fought, "The battle: the result"]
    assert battle.digest in texts[-1]


def test_each_day_of_a_siege_is_posted(cast, discord, webhook):
    cast.siege()
    cast.end_days(2)
    deliver()
    assert "Day 2 of the siege ends." in discord.texts()[-1]


def test_a_refused_turn_and_a_preview_queue_nothing(cast, webhook):
    battle = cast.confirm(cast.battle(typed_dice=True))
    cast.win_turn(battle)
    queued = Delivery.objects.count()
    too_many = {"clash_attacker": HIGH * 2, "clash_defender": LOW}
    with refused("too_many_dice"):
        turns.type_turn(actor=cast.staff, battle=battle, turn=2, dice=too_many)
    correct(cast, battle, commit=False)
    assert Delivery.objects.count() == queued
    correct(cast, battle, commit=True)
    assert "Turn 1 (dice typed in, battle corrected)" in Delivery.objects.last().text


def test_a_hidden_topic_goes_to_its_own_webhook_alone(cast, discord, webhook):
    discord.allowance = (100, 1)
    battle = cast.confirm(cast.battle())
    own = {"name": "own", "address": discord.address(2), "thread": "55"}
    Api(cast.staff).do(f"topics/{battle.topic_id}/webhooks/new/", **own)
    queued = webhook.deliveries.count()
    Topic.objects.update(is_hidden=True)
    cast.play_out(battle)
    deliver()
    assert webhook.deliveries.count() == queued > 0
    assert not discord.texts(1)
    assert fresh(battle).digest in discord.texts(2)[-1]
    assert discord.requests[0].endswith("?thread_id=55&wait=true")


def test_a_429_is_waited_out(discord, first):
    discord.script = [429]
    deliver()
    deliver(80)
    assert len(discord.requests) == 1
    deliver(92)
    assert discord.texts() == ["one", "two"]


def test_faults_are_retried_then_left_to_staff(cast, discord, first, browse):
    discord.script = [500] * outbox.MAX_FAILURES
    for hours in range(12):
        deliver(hours * 3600)
    assert len(discord.requests) == outbox.MAX_FAILURES
    assert "Discord had a fault (500)" in browse(cast.staff).get("/staff/outbox/").text
    assert browse(cast.ned).get("/staff/outbox/").status_code == 403
    Api(cast.staff).do("outbox/resend/", delivery=first.pk)
    deliver()
    assert discord.texts() == ["one", "two"]


def test_a_failure_to_connect_is_retried(discord, first, monkeypatch):
    def refuse(connection):
        raise ConnectionRefusedError

    with monkeypatch.context() as patch:
        patch.setattr(transport.HTTPConnection, "connect", refuse)
        deliver()
    deliver(31)
    assert discord.texts() == ["one", "two"]


def test_a_404_retires_the_address(cast, discord, first):
    discord.script = [(404, 10015)]
    deliver()
    assert Api(cast.staff).post("outbox/resend/", {"delivery": first.pk}).status_code == 400
    deliver(9_000)
    assert len(discord.requests) == 1
    assert not webhooks.webhooks_for(1, is_public=True)
    Api(cast.staff).do("webhooks/address/", webhook=first.webhook_id, address=discord.address(2))
    deliver()
    assert discord.texts(2) == ["one", "two"]


@pytest.mark.parametrize("mishap", ["hang up", "stall"])
def test_a_post_of_unknown_fate_is_not_sent_twice(cast, discord, first, mishap, monkeypatch):
    discord.script = [mishap]
    with monkeypatch.context() as patch:
        patch.setattr(transport, "TIMEOUT", 0.4)
        deliver()
    deliver(9_000)
    assert (fresh(first).state, discord.texts()) == ("unknown", ["one"])
    assert cast.staff.notices.filter(url="/staff/outbox/").count() == 1
    Api(cast.staff).do("outbox/skip/", delivery=first.pk)
    deliver()
    assert discord.texts() == ["one", "two"]


def test_a_sender_that_died_leaves_the_fate_unknown(discord, first, monkeypatch):
    def die(*message):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(transport, "send", die)
        with pytest.raises(SystemExit):
            deliver()
    deliver(60)
    assert fresh(first).state == "sending"
    deliver(600)
    assert (fresh(first).state, discord.requests) == ("unknown", [])


@pytest.mark.parametrize("status", [302, 307, 400])
def test_a_redirect_or_a_refusal_is_a_failure(discord, first, status):
    discord.script = [status]
    deliver()
    assert (fresh(first).state, len(discord.requests)) == ("failed", 1)


def test_an_origin_that_the_operator_withdrew_gets_nothing(discord, first, settings):
    settings.WEBHOOK_ORIGINS = []
    deliver()
    assert (fresh(first).state, discord.requests) == ("failed", [])


def test_only_discords_addresses_are_valid():
    path = "/api/webhooks/12/a-b_C"
    assert is_allowed(f"https://discord.com{path}")
    assert is_allowed("https://ptb.discordapp.com/api/v10/webhooks/1/a?thread_id=3")
    hosts = ["discord.com.example.org", "discord.com@example.org", "discord.com:8", "example.org"]
    wrong = [f"https://{host}{path}" for host in hosts] + [f"http://discord.com{path}"]
    wrong += [f"https://discord.com{path}{tail}" for tail in ("\n", "/../x", "#", "?wait=false")]
    assert not list(filter(is_allowed, wrong))


def test_an_address_is_never_shown_again(cast, discord, browse, caplog):
    staff, form = browse(cast.staff), {"name": "war", "address": discord.address(), "once": "1"}
    answers = [
        staff.post("/webhooks/new/", form, follow=True),
        staff.post("/webhooks/new/", form | {"name": "again"}),
        Api(cast.staff).post(
            "webhooks/new/",
            {"name": "api", "address": discord.address(2)},
            headers={"Idempotency-Key": "1"},
        ),
    ]
    cast.battle()
    discord.script = ["hang up", 400]
    deliver()
    answers += [staff.get("/staff/outbox/"), staff.get("/webhooks/address/")]
    assert [it.status_code for it in answers] == [200, 400, 200, 200, 200]
    rows = [
        it for model in (Receipt, StaffLogEntry, Notice, Delivery) for it in model.objects.all()
    ]
    seen = [serializers.serialize("json", rows), caplog.text, *(it.text for it in answers)]
    assert TOKEN not in "".join(seen)
