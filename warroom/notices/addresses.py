"""Which addresses the site will post to. Messages here never repeat the address."""

import re

from django.conf import settings

from warroom.core.errors import Refusal

DISCORD_ORIGINS = [
    f"https://{release}{domain}"
    for domain in ("discord.com", "discordapp.com")
    for release in ("", "ptb.", "canary.")
]
_DISCORD_PATH = re.compile(r"/api(/v\d+)?/webhooks/\d+/[\w-]+/?(\?thread_id=\d+)?", re.ASCII)
_VERSION = re.compile(r"/api(/v\d+)?/webhooks/")
_ANY_PATH = re.compile(r"/[\w./~%-]*(\?[\w.=&%-]+)?", re.ASCII)


def is_allowed(address: str) -> bool:
    """Compares whole origins as text, so that no two parsers can disagree about the host."""
    rules = [(origin, _DISCORD_PATH) for origin in DISCORD_ORIGINS]
    rules += [(origin, _ANY_PATH) for origin in settings.WEBHOOK_ORIGINS]
    return any(
        address.startswith(origin) and path.fullmatch(address, len(origin))
        for origin, path in rules
    )


def at_current_version(address: str) -> str:
    """A pasted address names no version, which Discord takes for its long-deprecated sixth."""
    is_discords = address.startswith(tuple(f"{origin}/" for origin in DISCORD_ORIGINS))
    return _VERSION.sub("/api/v10/webhooks/", address, count=1) if is_discords else address


def require_allowed(address: str) -> None:
    if not is_allowed(address):
        message = "That is not a Discord webhook. One starts https://discord.com/api/webhooks/"
        raise Refusal("bad_webhook", message, field="address")
