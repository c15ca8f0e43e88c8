"""Installing the commands, and finding out how much of the set-up works."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from django.conf import settings

from warroom.core.errors import Refusal
from warroom.discord import rest
from warroom.discord.interactions.commands import COMMANDS
from warroom.discord.interactions.deferring import folder
from warroom.notices.discord import Json


@dataclass(frozen=True)
class Application:
    id: str
    name: str
    has_our_key: bool
    endpoint: str

    @property
    def invite_url(self) -> str:
        query = {"client_id": self.id, "scope": "bot applications.commands", "permissions": 0}
        return f"https://discord.com/oauth2/authorize?{urlencode(query)}"


def application() -> Application:
    told = _ask("GET", "/applications/@me")
    if not isinstance(told, dict) or not str(told.get("id")).isdecimal():
        raise Refusal("discord", "The answer was not Discord's. Check WARROOM_DISCORD_API.")
    key = str(told.get("verify_key") or settings.DISCORD_PUBLIC_KEY)
    return Application(
        id=str(told["id"]),
        name=str(told.get("name", "")),
        has_our_key=key.lower() == settings.DISCORD_PUBLIC_KEY.lower(),
        endpoint=str(told.get("interactions_endpoint_url") or ""),
    )


def install_commands() -> list[str]:
    """They replace all that the application had."""
    if not settings.DISCORD_BOT:
        message = "Set WARROOM_DISCORD_PUBLIC_KEY and WARROOM_DISCORD_BOT_TOKEN first."
        raise Refusal("not_set_up", message)
    described = [it.described() for it in COMMANDS.values()]
    _ask("PUT", f"/applications/{application().id}/commands", described)
    return [f"/{it}" for it in COMMANDS]


def commands_to_install(app: Application) -> list[str]:
    """Those that Discord lacks, or has with other options."""
    told = _ask("GET", f"/applications/{app.id}/commands")
    installed = [_outline(it) for it in told] if isinstance(told, list) else []
    return [
        f"/{name}" for name, it in COMMANDS.items() if _outline(it.described()) not in installed
    ]


def _outline(command: Json) -> list[object]:
    return [command.get("name"), *(it.get("name") for it in command.get("options") or ())]


def _ask(method: str, path: str, body: object = None) -> Any:
    answer = rest.as_bot(method, path, body)
    if answer.status == 401:
        raise Refusal("discord", "Discord does not accept WARROOM_DISCORD_BOT_TOKEN.")
    if answer.fate != "sent":
        wait = f" Try again in {answer.wait:.0f} seconds." if answer.fate == "slow_down" else ""
        raise Refusal("discord", answer.problem + wait)
    return answer.body


def note_ping() -> None:
    with suppress(OSError):
        _ping_file().touch()


def last_ping() -> datetime | None:
    try:
        return datetime.fromtimestamp(_ping_file().stat().st_mtime, UTC)
    except OSError:
        return None


def _ping_file() -> Path:
    """One for each key, so that a new application starts unchecked."""
    return folder() / f"{settings.DISCORD_PUBLIC_KEY[:16].lower()}.ping"
