"""Answers a poll that asks for server-sent events, and goes on answering as there is news.

Onlookers and visitors get the news itself, drawn once for all who ask at the same address. Other
members are only told to poll. Nothing hidden is pushed. `static/following.js` is the other end.
"""

import asyncio
import signal
import zlib
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from types import FrameType
from typing import Any, Self
from urllib.parse import parse_qs

from a2wsgi.asgi_typing import ASGIApp, Receive, Send
from django.conf import settings
from django.http.cookie import parse_cookie
from django.urls import Resolver404, resolve

from warroom.web.lookout import Lookout, Subject
from warroom.web.middleware import POLICY
from warroom.web.paging import MAX_ID
from warroom.web.polling import NEXT_POLL

MAX_STREAMS = 4_000
_QUIET_SECONDS = 20  # between signs of life, which proxies and pages both need
# Between members who are told to poll, since each then has a page drawn.
_APART_SECONDS = 0.04
_FOLLOW_UP_SECONDS = 0.7
_GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),  # or nginx holds each event back
    (b"content-security-policy", POLICY.encode()),
]


@dataclass(frozen=True)
class Question:
    """All that a stream's next event depends on."""

    subject: Subject
    path: str
    query: str
    is_visitor: bool
    headers: tuple[tuple[bytes, bytes], ...]  # those by which the site knows its own address

    @classmethod
    def in_request(cls, scope: Any) -> Self | None:
        headers = dict(scope["headers"])
        if scope["method"] != "GET" or headers.get(b"accept") != b"text/event-stream":
            return None
        try:
            route = resolve(scope["path"])
        except Resolver404:
            return None
        if not (read := getattr(route.func, "public_revisions", None)):
            return None
        cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
        return cls(
            Subject(read, min(route.kwargs["pk"], MAX_ID)),
            scope["path"],
            scope["query_string"].decode("latin-1"),
            settings.SESSION_COOKIE_NAME not in cookies,
            tuple((it, headers[it]) for it in (b"host", b"x-forwarded-proto") if it in headers),
        )


@dataclass
class Event:
    """`alive` and `news` have a question that follows. `poll` and `end` close the stream."""

    name: str
    then: Question | None = None
    html: str = ""
    turnstile: asyncio.Lock = field(default_factory=asyncio.Lock)

    @cached_property
    def plain(self) -> bytes:
        then = f"{self.then.path}?{self.then.query}" if self.then else ""
        data = b"".join(b"data: %s\n" % it for it in self.html.encode().splitlines() or [b""])
        return f"event: {self.name}\nid: {then}\n".encode() + data + b"\n"

    @cached_property
    def deflated(self) -> bytes:
        """On its own, so that the same bytes fit into any reader's gzip stream."""
        packer = zlib.compressobj(wbits=-zlib.MAX_WBITS)
        return packer.compress(self.plain) + packer.flush(zlib.Z_FULL_FLUSH)


class Pusher:
    def __init__(self, site: ASGIApp) -> None:
        self._site = site
        self._lookout = Lookout()
        self._coming: dict[Question, asyncio.Task[Event]] = {}
        self._streams = 0
        self._is_stopping = False

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            self._end_streams_on_a_signal()
        question = Question.in_request(scope) if scope["type"] == "http" else None
        if question is None or self._streams >= MAX_STREAMS:
            # The site answers it as one poll, on which a browser gives the stream up.
            return await self._site(scope, receive, send)
        packs = b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
        self._streams += 1
        try:
            async with asyncio.TaskGroup() as tasks:
                stream = tasks.create_task(self._stream(question, send, packs))
                while (await receive())["type"] != "http.disconnect":  # which an end also is
                    pass
                stream.cancel()
        finally:
            self._streams -= 1

    def end_streams(self) -> None:
        self._is_stopping = True

    async def _stream(self, question: Question, send: Send, packs: bool) -> None:
        async def write(body: bytes, *, more: bool = True) -> None:
            await send({"type": "http.response.body", "body": body, "more_body": more})

        headers = _HEADERS + [(b"content-encoding", b"gzip")] * packs
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        event = Event("alive", question)
        await write(_GZIP_HEADER + event.deflated if packs else event.plain)
        while event.then:
            event = await asyncio.shield(self._answer_to(event.then))
            if event.name == "poll":
                async with event.turnstile:
                    await asyncio.sleep(0 if self._is_stopping else _APART_SECONDS)
            await write(event.deflated if packs else event.plain)
        await write(b"", more=False)

    def _answer_to(self, question: Question) -> asyncio.Task[Event]:
        if question not in self._coming:
            task = self._coming[question] = asyncio.create_task(self._await_news(question))
            task.add_done_callback(lambda _: self._coming.pop(question))
        return self._coming[question]

    async def _await_news(self, question: Question) -> Event:
        query = parse_qs(question.query, keep_blank_values=True)
        if "revision" not in query:  # the last news left something to follow
            await asyncio.sleep(_FOLLOW_UP_SECONDS)
        now = asyncio.get_running_loop().time
        quiet_until = now() + _QUIET_SECONDS
        while now() < quiet_until:
            revision = await self._lookout.revision_of(question.subject)
            if revision is None or self._is_stopping:
                return Event("end")
            if [str(revision)] != query.get("revision"):
                is_shared = question.is_visitor or "onlooker" in query
                return await self._draw(question) if is_shared else Event("poll")
        return Event("alive", question)

    async def _draw(self, question: Question) -> Event:
        """Polls as a visitor."""
        said: list[Any] = []

        async def receive() -> Any:
            return {"type": "http.request"}

        async def send(message: Any) -> None:
            said.append(message)

        scope: Any = {
            "type": "http",
            "http_version": "1.1",
            "method": "GET",
            "path": question.path,
            "query_string": question.query.encode("latin-1"),
            "headers": [*question.headers, (b"hx-request", b"true")],
        }
        await self._site(scope, receive, send)
        start, *parts = said
        headers = dict(start["headers"])
        then = headers.get(NEXT_POLL.lower().encode(), b"").decode("latin-1")
        # A cookie means a form, whose token would suit no reader.
        if start["status"] != 200 or not then or b"set-cookie" in headers:
            return Event("poll")
        html = b"".join(it["body"] for it in parts).decode()
        return Event("news", replace(question, query=then.partition("?")[2]), html)

    def _end_streams_on_a_signal(self) -> None:
        """A server that is told to stop waits for every answer, and tells the site only then."""

        def stop(servers_own: Any, number: int, frame: FrameType | None) -> None:
            self.end_streams()
            servers_own(number, frame)

        for number in (signal.SIGINT, signal.SIGTERM):
            if callable(servers_own := signal.getsignal(number)):
                signal.signal(number, partial(stop, servers_own))
