"""The address that Discord posts to. No request here writes to the database, so none waits."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from enum import IntEnum
from functools import partial

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.http.request import RawPostDataException
from django.views.decorators.csrf import csrf_exempt

from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.discord.buttons import origin
from warroom.discord.interactions import deferring
from warroom.discord.interactions.commands import commanded, invitation, suggestions
from warroom.discord.interactions.incoming import (
    PRIVATE,
    Interaction,
    Kind,
    is_signed,
    read_interaction,
)
from warroom.discord.interactions.odds import Slow
from warroom.discord.interactions.presses import Modal, pressed
from warroom.discord.interactions.replies import Reply
from warroom.discord.interactions.writes import Write
from warroom.discord.linking import NotLinked, member_of
from warroom.discord.setting_up import note_ping
from warroom.notices.discord import Json
from warroom.web.errors import refusal_json

PATIENCE = 1.0  # seconds for a slow answer, of the 3 that Discord allows

_reckoners = ThreadPoolExecutor(4, thread_name_prefix="discord-odds")


class Callback(IntEnum):
    PONG = 1
    MESSAGE = 4
    MESSAGE_LATER = 5
    UPDATE_LATER = 6
    UPDATE = 7
    CHOICES = 8
    MODAL = 9


class Answer(JsonResponse):
    """`then` is run once the server has sent it."""

    then: Callable[[], None] | None = None

    def __init__(self, callback: Callback, data: Json | None = None) -> None:
        super().__init__({"type": callback} | ({"data": data} if data else {}))

    def close(self) -> None:
        then, self.then = self.then, None
        super().close()
        if then:
            then()


@csrf_exempt
def interactions(request: HttpRequest) -> HttpResponse:
    if not settings.DISCORD_BOT:
        raise Http404
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    try:
        asked = read_interaction(_signed_body(request))
    except Refusal as refusal:
        return refusal_json(refusal, {})
    if asked.type == Kind.PING:
        note_ping()
        return Answer(Callback.PONG)
    token = origin.set(request.build_absolute_uri("/").removesuffix("/"))
    try:
        return _answer(asked, Viewer(member_of(asked.caller.id)))
    except NotLinked as refusal:
        return _message(invitation(asked.caller, refusal.message))
    except Refusal as refusal:
        return _message(Reply.saying(refusal.message))
    finally:
        origin.reset(token)


def _signed_body(request: HttpRequest) -> bytes:
    timestamp = request.headers.get("X-Signature-Timestamp", "")
    with suppress(RawPostDataException):  # a form with files, which has been read already
        if is_signed(request.body, timestamp, request.headers.get("X-Signature-Ed25519", "")):
            return request.body
    raise Refusal("bad_signature", "The signature is wrong, or its time is.", status=401)


def _answer(asked: Interaction, viewer: Viewer) -> Answer:
    if asked.type == Kind.AUTOCOMPLETE:
        return Answer(Callback.CHOICES, {"choices": suggestions(asked, viewer)})
    outcome = (commanded if asked.type == Kind.COMMAND else pressed)(asked, viewer)
    if isinstance(outcome, Modal):
        return Answer(Callback.MODAL, outcome.data)
    if isinstance(outcome, Write):
        return _deferred(asked, outcome.is_public, replaces=asked.is_on_own_message, write=outcome)
    if isinstance(outcome, Slow):
        future = _reckoners.submit(outcome.work)
        if wait([future], PATIENCE).done:
            return _message(future.result())
        return _deferred(asked, outcome.is_public, replaces=False, read=future.result)
    if asked.is_on_own_message:
        return Answer(Callback.UPDATE, outcome.message())
    return _message(outcome)


def _message(reply: Reply) -> Answer:
    return Answer(
        Callback.MESSAGE, reply.message() | ({} if reply.is_public else {"flags": PRIVATE})
    )


def _deferred(
    asked: Interaction,
    is_public: bool,
    *,
    replaces: bool,
    write: Write | None = None,
    read: Callable[[], Reply] | None = None,
) -> Answer:
    job = deferring.Job(
        id=asked.id,
        application_id=asked.application_id,
        token=asked.token,
        user_id=asked.caller.id,
        origin=origin.get(),
        at=time.time(),
        write=write,
    )
    if replaces:
        answer = Answer(Callback.UPDATE_LATER)
    else:
        answer = Answer(Callback.MESSAGE_LATER, None if is_public else {"flags": PRIVATE})
    if deferring.is_new(job):
        answer.then = partial(deferring.start, job, read)
    return answer
