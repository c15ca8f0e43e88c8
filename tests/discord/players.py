"""The stand-in's other side: users whose commands and presses it signs and posts to the site."""

import json
import time
from dataclasses import dataclass
from itertools import count

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.test import Client

from tests.discord import description
from tests.discord.stand_in import APPLICATION_ID
from warroom.discord.models import Link

KEY = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
PUBLIC_KEY = KEY.public_key().public_bytes_raw().hex()
ENDPOINT = "/discord/interactions/"
SECONDS = 3  # Discord's rule, after which it drops the interaction


def signed(body, age=0):
    timestamp = str(int(time.time() - age))
    signature = KEY.sign(timestamp.encode() + body).hex()
    return {"X-Signature-Timestamp": timestamp, "X-Signature-Ed25519": signature}


def post(body, headers):
    return Client().post(ENDPOINT, body, "application/json", headers=headers)


@dataclass
class Seen:
    """What the user ends up looking at."""

    type: int  # of the first answer
    data: dict
    is_private: bool
    interaction: dict

    @property
    def text(self):
        return self.data["content"]

    @property
    def buttons(self):
        return {it["label"]: it for row in self.data["components"] for it in row["components"]}


class Guild:
    def __init__(self, stand_in, post=post):
        self.stand_in, self.post, self.ids = stand_in, post, count(10**17)

    def player(self, member=None, name="stranger"):
        user = {"id": str(700 + member.pk if member else 1), "username": name}
        if member:
            Link.objects.update_or_create(member=member, user_id=user["id"])
        return Player(self, user)

    def send(self, interaction):
        body, began = json.dumps(interaction).encode(), time.monotonic()
        response = self.post(body, signed(body))
        # The test client does the deferred work before it returns, so only a real server is timed.
        assert time.monotonic() - began < SECONDS or self.post is post, "Discord has given up"
        assert response.status_code == 200, response.content
        answer = response.json()
        path = f"/interactions/{interaction['id']}/{interaction['token']}/callback"
        assert not description.faults_of("POST", path, {}, answer)
        data = answer.get("data", {})
        if answer["type"] in (4, 7):
            assert data["allowed_mentions"] == {"parse": []}
            assert 0 < len(data["content"].encode("utf-16-le")) <= 2 * 2_000
        if filled := answer["type"] in (5, 6) and self.stand_in.answers_to(interaction["token"]):
            data = data | filled[0].body
        ids = [
            it.get("custom_id")
            for row in data.get("components", ())
            for it in row.get("components", ())
        ]
        assert len(set(filter(None, ids))) == len([*filter(None, ids)]), "A button is there twice"
        was = interaction.get("message", {}) if answer["type"] in (6, 7, 9) else data
        return Seen(answer["type"], data, was.get("flags") == 64, interaction)


@dataclass
class Player:
    guild: Guild
    user: dict

    def send(self, kind, data, **more):
        number = str(next(self.guild.ids))
        head = {"id": number, "application_id": APPLICATION_ID, "token": f"token{number}"}
        where = {"guild_id": "5", "member": {"user": self.user}}
        return self.guild.send(head | where | {"type": kind, "data": data, **more})

    def command(self, name, **options):
        given = [{"name": it, "value": value} for it, value in options.items()]
        return self.send(2, {"name": name, "options": given})

    def choices(self, name, option, typed=""):
        given = [{"name": option, "value": typed, "focused": True}]
        choices = self.send(4, {"name": name, "options": given}).data["choices"]
        return {it["name"]: it["value"] for it in choices}

    def press(self, seen, label):
        message = {"flags": 64 * seen.is_private}
        return self.send(3, {"custom_id": seen.buttons[label]["custom_id"]}, message=message)

    def submit(self, modal, phrase):
        box = {"type": 18, "component": {"type": 4, "custom_id": "phrase", "value": phrase}}
        data = {"custom_id": modal.data["custom_id"], "components": [{"type": 10}, box]}
        return self.send(5, data, message=modal.interaction["message"])
