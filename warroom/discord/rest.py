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
    url = f"{_webhook_of(application_id, token)}/messages/@original"
    return discord.call("PATCH", url, message | NO_PINGS)


def follow_up(application_id: str, token: str, message: Json) -> Answer:
    """A further answer to an interaction."""
    return discord.call("POST", _webhook_of(application_id, token), message | NO_PINGS)


def _webhook_of(application_id: str, token: str) -> str:
    return f"{settings.DISCORD_API}/webhooks/{quote(application_id, '')}/{quote(token, '')}"
