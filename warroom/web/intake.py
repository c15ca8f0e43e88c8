"""Receives a request's body before the site is called, so that a slow sender holds no thread."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NoReturn

from a2wsgi.asgi_typing import ASGIApp, Receive, Send

from warroom.core.files import MAX_FILE_BYTES
from warroom.web.bodies import largest_file_at

# Well above what the site accepts: a browser that is cut off while sending may show no answer.
MAX_RECEIVED_BYTES = 32 * 2**20
MAX_SILENT_SECONDS = 120
_BLOCK = 2**19
_LENGTH, _CHUNKED = b"content-length", b"transfer-encoding"


def receiving_first(site: ASGIApp) -> ASGIApp:
    async def receiver(scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await site(scope, receive, send)
        sent = dict(scope["headers"])
        # To WSGI, X_Forwarded_For would be the X-Forwarded-For that a proxy vouches for.
        headers = [it for it in scope["headers"] if b"_" not in it[0]]
        if not (_CHUNKED in sent or _LENGTH in sent):
            return await site(scope | {"headers": headers}, receive, send)

        # A route that takes a larger file gets that much more.
        most = MAX_RECEIVED_BYTES + largest_file_at(scope["path"]) - MAX_FILE_BYTES
        with SpooledTemporaryFile(_BLOCK) as body:
            length = 0 if _CHUNKED in sent else int(sent[_LENGTH])
            replay = None
            try:
                length = length if length >= most else await _spool(receive, body, most)
            except (TimeoutError, ConnectionAbortedError):
                return await _give_up(send)
            except _NotHeld as not_held:
                length, replay = not_held.length, not_held.fail
            headers = [it for it in headers if it[0] not in (_LENGTH, _CHUNKED)]
            headers.append((_LENGTH, b"%d" % length))
            # The site refuses it by its length alone, with its own page or JSON.
            answer = _closing(send) if length >= most else send
            return await site(scope | {"headers": headers}, replay or _replaying(body), answer)

    return receiver


@dataclass
class _NotHeld(Exception):
    """As on a full disk. The site meets the error when it reads the body, and says what it is."""

    error: OSError
    length: int

    async def fail(self) -> NoReturn:
        raise self.error


async def _spool(receive: Receive, body: IO[bytes], most: int) -> int:
    """It reads on after a failed write, as a browser that is cut off may show no answer."""
    has_more, length, failure = True, 0, None
    while has_more and length < most:
        message: Any = await asyncio.wait_for(receive(), MAX_SILENT_SECONDS)
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        block, has_more = message.get("body", b""), message.get("more_body", False)
        length += len(block)
        try:
            if not failure:
                body.write(block)
                body.flush()
        except OSError as error:
            failure = error
    if failure:
        with suppress(OSError):  # closing tries to write the rest again
            body.close()
        raise _NotHeld(failure, length)
    return length


def _replaying(body: IO[bytes]) -> Receive:
    length = body.tell()
    body.seek(0)

    async def receive() -> Any:
        block = body.read(_BLOCK)
        return {"type": "http.request", "body": block, "more_body": body.tell() < length}

    return receive


def _closing(send: Send) -> Send:
    """For when the rest of the body is never read."""

    async def send_and_close(message: Any) -> None:
        if message["type"] == "http.response.start":
            message = message | {"headers": [*message["headers"], (b"connection", b"close")]}
        await send(message)

    return send_and_close


async def _give_up(send: Send) -> None:
    await _closing(send)({"type": "http.response.start", "status": 408, "headers": []})
    await send({"type": "http.response.body", "body": b""})
