"""What is said at a table."""

import re
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from battles.games.azgh_raban import access
from battles.games.azgh_raban.models import ChatLine, Onlooker, Table
from battles.games.azgh_raban.rules.announcements import (
    CALL_FOR_TACTICS,
    CALL_TO_ROLL,
    announce_ending,
    announce_handicaps,
    announce_round,
)
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.world.lock import reread

LINES_A_MINUTE = 20
EMOTES = {
    "toast": "raises a tankard.",
    "beard": "strokes a thoughtful beard.",
    "cheer": "pounds the table and cheers!",
    "groan": "groans into the ale.",
    "bow": "bows low.",
}


def call(table: Table, *texts: str) -> None:
    """The judicator's words."""
    for text in texts:
        table.lines.create(kind=ChatLine.Kind.CALL, text=text)


def call_again(table: Table, *corrections: str) -> None:
    """A correction at a typed table, and then where the game stands."""
    game = table.game
    so_far = [announce_round(game, it) for it in game.rounds[-1:]] or announce_handicaps(game)
    standing = CALL_FOR_TACTICS if table.state == Table.State.TACTICS else CALL_TO_ROLL
    call(table, *corrections, *so_far, announce_ending(game) if game.ending else standing)


def tell(table: Table, text: str) -> None:
    table.lines.create(kind=ChatLine.Kind.EVENT, text=text)


@transaction.atomic
def say(*, actor: Member, table: Table, text: str) -> ChatLine:
    """Talk changes no game, so it waits only for its own table, and not for the world's lock."""
    table.raise_revision()
    reread(table)
    standing = access.standing_of(actor, table)
    if standing != Onlooker.Standing.WELCOME:
        raise Refusal(standing, f"The judicator has {standing} you at this table.", status=403)
    lately = ChatLine.objects.filter(author=actor, at__gt=timezone.now() - timedelta(minutes=1))
    if lately.count() >= LINES_A_MINUTE:
        message = f"You have said {LINES_A_MINUTE} lines in a minute. Have a sip of ale first."
        raise Refusal("too_fast", message, status=429)
    seat, (kind, text) = table.seat_of(actor), _read(text)
    return table.lines.create(kind=kind, author=actor, name=str(seat or actor), text=text)


def _read(text: str) -> tuple[str, str]:
    if not text.startswith("/"):
        return ChatLine.Kind.SPEECH, text
    if own := re.fullmatch(r"/(?:me|e|em|emote) (.+)", text, re.IGNORECASE):
        return ChatLine.Kind.EMOTE, own[1]
    if emote := EMOTES.get(text[1:].lower()):
        return ChatLine.Kind.EMOTE, emote
    # A player who tries to whisper a split here must not say it aloud.
    known = ", ".join(f"/{name}" for name in EMOTES)
    message = f"Nothing was said: the chat knows only /me and what you do, {known}."
    raise Refusal("no_such_emote", message, field="text")
