"""Waiting on a browser's behalf, on no thread."""

import asyncio
from typing import Any

from a2wsgi.asgi_typing import ASGIApp, Receive, Send


def delaying_redirects(site: ASGIApp) -> ASGIApp:
    """A browser follows a redirect at once, whatever its Retry-After, and soon gives up."""

    async def delayer(scope: Any, receive: Receive, send: Send) -> None:
        held: list[Any] = []

        async def send_or_hold(message: Any) -> None:
            if held or _seconds_to_wait(message):
                held.append(message)
            else:
                await send(message)

        await site(scope, receive, send_or_hold)
        if held:
            await asyncio.sleep(_seconds_to_wait(held[0]))
        for message in held:
            await send(message)

    return delayer


def _seconds_to_wait(message: Any) -> int:
    is_redirect = message.get("status") == 302
    return int(dict(message["headers"]).get(b"retry-after", 0)) if is_redirect else 0
