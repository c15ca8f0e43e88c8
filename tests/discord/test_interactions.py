import json
import sqlite3
import subprocess
import time
from datetime import timedelta

import httpx
import pytest
import time_machine
from django.utils import timezone

from battles.rolls.models import Roll
from tests.commands import WARROOM, environment, succeed
from tests.discord.players import ENDPOINT, PUBLIC_KEY, Guild, Player, post, signed
from tests.discord.stand_in import BOT_TOKEN
from warroom.discord.interactions import deferring

PING = b'{"type": 1}'


def beat_after(seconds):
    with time_machine.travel(timezone.now() + timedelta(seconds=seconds)):
        deferring.finish_abandoned()


def test_only_a_fresh_signature_is_let_in(db, guild):
    assert post(PING, signed(PING)).json() == {"type": 1}
    wrong = [{}, signed(b"{}"), signed(PING, age=301), signed(PING, age=-400)]
    wrong.append(signed(PING) | {"X-Signature-Ed25519": "é"})
    assert {post(PING, it).status_code for it in wrong} == {401}


def test_a_signed_body_that_is_no_interaction_gets_400(db, guild):
    whole = guild.player().command("waiting").interaction
    changes = [{"type": 9}, {"id": "../x"}, {"member": None}, {"data": {}}, {"token": "\ud800"}]
    changes.append({"data": {"name": "roll", "options": [{"name": "dice", "value": []}]}})
    bodies = [
        b"",
        b"[]",
        b"\xff",
        b"[" * 9_999,
        *(json.dumps(whole | it).encode() for it in changes),
    ]
    assert {post(it, signed(it)).status_code for it in bodies} == {400}


def test_a_replay_acts_once_even_if_its_file_is_lost(cast, guild):
    first = guild.player(cast.ned).command("roll", dice="d100")
    guild.send(first.interaction)
    assert len(guild.stand_in.requests) == 1
    next(deferring.folder().glob("*.job")).unlink()
    assert guild.send(first.interaction).text == first.text
    assert Roll.objects.count() == 1


@pytest.mark.parametrize("script", [[502], [404], ["hang up"], [429], [502] * 3])
def test_a_follow_up_is_tried_until_it_arrives(cast, guild, script):
    guild.stand_in.script = list(script)
    token = guild.player(cast.ned).command("roll", dice="d100").interaction["token"]
    beat_after(110)
    [message] = guild.stand_in.answers_to(token)
    assert f"Total: {Roll.objects.get().rolled.total}" in message.text
    beat_after(1_200)
    assert not [*deferring.folder().glob("*.job")]


@pytest.mark.parametrize(
    ("dies_in", "away", "rolls", "words"),
    [
        ("carry_out", 20, 1, "Total"),
        ("carry_out", 200, 0, "nothing was done"),
        ("_keep", 200, 1, "Total"),
    ],
)
def test_the_beat_finishes_for_a_process_that_died(
    cast, guild, monkeypatch, dies_in, away, rolls, words
):
    def die(*args, **kwargs):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(deferring, dies_in, die)
        with pytest.raises(SystemExit):
            guild.player(cast.ned).command("roll", dice="d100")
    beat_after(away)
    [message] = guild.stand_in.messages
    assert (Roll.objects.count(), words in message.text) == (rolls, True)


_LINKED = """
from warroom.accounts.models import Member
from warroom.discord.models import Link
Link.objects.create(member=Member.objects.create_user("ned"), user_id="7")
"""


@pytest.mark.slow
def test_a_real_server_answers_in_time_while_locked_and_finishes_after_a_kill(
    discord, migrated, tmp_path
):
    bot = {"PUBLIC_KEY": PUBLIC_KEY, "BOT_TOKEN": BOT_TOKEN, "API": discord.api}
    env = {f"WARROOM_DISCORD_{name}": it for name, it in bot.items()}
    succeed("shell", "-c", _LINKED, folder=tmp_path)

    def serve():
        command, env_of = [*WARROOM, "serve", "--port", "0"], environment(tmp_path, **env)
        return subprocess.Popen(command, env=env_of, stdout=subprocess.PIPE, text=True)

    database = sqlite3.connect(tmp_path / "warroom.sqlite3", timeout=30)
    with serve() as server:
        try:
            url = server.stdout.readline().split()[3].rstrip("/")
            server.stdout.readline()
            httpx.get(f"{url}/healthz", timeout=60, trust_env=False)

            def to_the_server(body, headers):
                return httpx.post(url + ENDPOINT, content=body, headers=headers, trust_env=False)

            ned = Player(Guild(discord, to_the_server), {"id": "7"})
            database.execute("BEGIN IMMEDIATE")
            assert ned.command("roll", dice="d100").type == 5
            assert [ned.command(it).type for it in ("waiting", "link")] == [4, 4]
        finally:
            server.kill()
    database.rollback()
    assert not discord.messages
    with serve() as server:
        try:
            for _ in range(900):
                if discord.messages:
                    break
                time.sleep(0.1)
        finally:
            server.kill()
    assert "ned's roll 1" in discord.messages[0].text
    assert database.execute(f"SELECT count(*) FROM {Roll._meta.db_table}").fetchone() == (1,)
    database.close()
