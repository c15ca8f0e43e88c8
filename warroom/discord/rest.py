"""Discord's API, through the outbox's client. Each call is one try, and never raises."""

from urllib.parse import quote

from django.conf import settings

from warroom.notices import discord
from warroom.notices.discord import NO_PINGS, Answer, Json


def as_bot(method: str, path: str, body: object = None) -> Answer:
    """`path` follows the API's address, as in "/users/@me/channels"."""
    headers = {"Authorization": f"Bot {settings.DISCORD_BOT_TOKEN}"}
    return discord.call(method, settings.DISCORD_API + path, body, headers=headers)


def fill_in(application_id: str, token: str, message: Json) -> Answer:
    """Edits an interaction's first answer, such as one that was deferred."""
    webhook = f"{settings.DISCORD_API}/webhooks/{quote(application_id, '')}/{quote(token, '')}"
    return discord.call("PATCH", f"{webhook}/messages/@original", message | NO_PINGS)
