import subprocess
import sys

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.services import voiding
from tests.cast import fresh
from tests.commands import ROOT, environment, succeed
from tests.discord.stand_in import BOT_TOKEN
from tests.discord.telling import deliver, nothing_is_unsent, roll
from warroom.discord.models import Link
from warroom.discord.news import direct, telling
from warroom.members.deletion import delete_own_account
from warroom.notices.models import Delivery
from warroom.world.lock import current_stamp

NED = "77"


@pytest.fixture
def link(cast, bot):
    bot.allowance = (1_000, 1)
    return Link.objects.create(member=cast.ned, user_id=NED, wants_messages=True)


@pytest.fixture
def battle(cast, link):
    return cast.battle(900, 900)


def void(cast, battle):
    voiding.void_topic(actor=cast.staff, topic=battle.topic, reason="A slip")


def worker(bot, folder, **env):
    """Another process, which runs the beat's task once."""
    script = (
        "import warroom.celery, django; django.setup(); import warroom.ops.tasks as t; t.deliver()"
    )
    env |= {
        "WARROOM_DISCORD_API": bot.api,
        "WARROOM_DISCORD_BOT_TOKEN": BOT_TOKEN,
        "WARROOM_DISCORD_PUBLIC_KEY": "0" * 64,
    }
    return subprocess.Popen(
        [sys.executable, "-c", script], env=environment(folder, **env), cwd=ROOT
    )


def this_database():
    return {"DATABASE_URL": f"sqlite:///{connection.settings_dict['NAME']}"}


@pytest.mark.slow
def test_a_whole_battle_is_one_message(cast, bot, battle):
    deliver()
    (message,) = bot.direct(NED)
    assert message.text == "Confirm the tally for Stark: The battle of Ford"
    assert "confirm-tally" in message.buttons[0]["custom_id"]
    cast.confirm(battle)
    while fresh(battle).is_open:
        deliver()
        is_his = fresh(battle).to_roll == "defender"
        assert message.text.startswith("Roll for Stark") == bool(message.buttons) == is_his
        roll(cast, battle)
    deliver()
    assert (bot.messages, message.buttons) == ([message], [])
    assert message.text.startswith(direct.OVER)
    assert message.text.endswith("The battle of Ford")
    cast.battle(500, 500)
    deliver()
    assert len(bot.direct(NED)) == 2


def test_a_link_is_offered_only_if_the_site_has_an_address(cast, bot, battle, settings):
    deliver()
    assert not any("url" in it for it in bot.direct(NED)[0].buttons)
    settings.SITE_URL = "https://war.example.org"
    cast.ask(cast.stark, 10)
    deliver()
    assert bot.direct(NED)[0].buttons[-1]["url"].startswith("https://war.example.org/topics/")


@pytest.mark.parametrize("why", ["unasked", "no bot", "deleted", "no longer waits"])
def test_nothing_is_sent(cast, bot, battle, settings, why):
    telling.look()
    assert cast.ned.deliveries.exists()
    if why == "unasked":
        Link.objects.update(wants_messages=False)
    elif why == "no bot":
        settings.DISCORD_BOT = False
    elif why == "deleted":
        delete_own_account(member=cast.ned)
        assert (Link.objects.count(), Delivery.objects.count()) == (0, 0)
    else:
        void(cast, battle)
    deliver()
    assert not bot.requests


def test_a_429_is_waited_out(bot, battle):
    bot.script = [200, 429]
    deliver(), deliver(80)
    assert len(bot.requests) == 2
    deliver(200)
    assert len(bot.direct(NED)) == 1


@pytest.mark.parametrize("mishap", [502, "hang up"])
def test_a_doubtful_try_is_made_again_under_its_nonce(bot, battle, mishap):
    bot.script = [200, mishap]
    deliver(), deliver(31), deliver(40)
    assert (len(bot.direct(NED)), nothing_is_unsent()) == (1, True)


def test_a_doubtful_try_is_left_once_discord_has_forgotten_its_nonce(cast, bot, battle):
    bot.script = [200, "hang up"]
    deliver(), deliver(600)
    cast.confirm(battle), roll(cast, battle)
    deliver(700)
    assert (len(bot.requests), nothing_is_unsent()) == (2, True)


@pytest.mark.slow
@pytest.mark.sqlite_only
def test_a_worker_that_is_killed_as_it_sends_leaves_one_message(
    transactional_db, bot, battle, tmp_path
):
    with worker(bot, tmp_path, **this_database()) as process:
        bot.on_saved = lambda: bot.messages and (process.kill(), process.wait())
    assert (process.returncode, Delivery.objects.get().state) == (-9, "sending")
    deliver(), deliver(50), deliver(60)
    (message,) = bot.direct(NED)
    assert Delivery.objects.values_list("state", "message_id").get() == ("sent", message.id)


@pytest.mark.slow
@pytest.mark.sqlite_only
def test_a_restored_backup_sends_nothing_again(transactional_db, bot, battle, tmp_path):
    backup, restored = tmp_path / "site.warroom", tmp_path / "restored"
    succeed("backup", backup, folder=tmp_path, **this_database())
    deliver()
    succeed("restore", backup, folder=restored)
    asked = len(bot.requests)
    assert worker(bot, restored).wait() == 0
    assert (len(bot.direct(NED)), len(bot.requests)) == (1, asked)


def test_after_a_restore_only_what_is_new_is_sent(cast, bot, battle):
    Link.objects.update(was_restored=True)
    deliver()
    cast.battle(500, 500, title="Later")
    deliver()
    assert [it.text for it in bot.direct(NED)] == ["Confirm the tally for Stark: Later"]


def test_closed_direct_messages_stop_and_the_member_is_told(cast, bot, link, battle, browse):
    bot.closed.add(NED)
    cast.battle(500, 500)
    deliver(), deliver(9_000)
    assert (len(bot.requests), fresh(link).wants_messages) == (2, False)
    assert "direct messages are off" in browse(cast.ned).get("/notices/").text
    assert not cast.staff.notices.filter(url="/staff/outbox/")
    bot.closed.clear()
    Link.objects.update(wants_messages=True)
    deliver(9_100)
    assert len(bot.direct(NED)) == 2


def test_staff_are_not_shown_a_members_messages(cast, bot, battle, browse):
    bot.script = [502]
    deliver()
    assert "Discord had a fault" not in browse(cast.staff).get("/staff/outbox/").text


def test_looking_takes_no_lock_and_costs_little_while_nothing_changes(cast, bot, battle, time):
    stamp = current_stamp()
    deliver()
    assert (current_stamp(), len(bot.messages)) == (stamp, 1)
    time.skip(seconds=31)
    with CaptureQueriesContext(connection) as queries:
        deliver()
    assert [it["sql"].split()[0] for it in queries] == ["SELECT"] * 6
