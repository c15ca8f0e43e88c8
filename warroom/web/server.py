"""The site on an ASGI server. Its views stay on a few threads, each with its own connection."""

import asyncio
import socket
import sys
from collections.abc import Callable
from multiprocessing import active_children
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import ASGIApp
from django.urls import get_resolver

from warroom.web.giving_way import settle_in
from warroom.web.heavy.delaying import delaying_redirects
from warroom.web.intake import receiving_first
from warroom.web.pushing import MAX_STREAMS, Pusher

THREADS = 12
# Seconds from being told to stop.
_END_WORK_AFTER, _HANG_UP_AFTER, _CANCEL_AFTER = 3, 4, 6
# Blocks of an answer that wait for a slow reader before its thread has to. A download's are 64 kB.
_BLOCKS_HELD = 256


def with_pushed_news(site: Callable[..., Any]) -> Pusher:
    _allow_sockets(2 * MAX_STREAMS)
    get_resolver().url_patterns  # noqa: B018  (loads every view)
    settle_in()
    on_threads = WSGIMiddleware(site, THREADS, _BLOCKS_HELD)
    return Pusher(receiving_first(delaying_redirects(on_threads)))


def listen(host: str, port: int) -> list[socket.socket]:
    """A name such as localhost may have two addresses. Port 0 takes one that is free."""
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    listeners = []
    for family, address in dict.fromkeys((it[0], it[4][0]) for it in found):
        listener = socket.create_server((address, port), family=family, backlog=MAX_STREAMS)
        # Connections inherit both. asyncio sets the second only on a socket of its own making.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = listener.getsockname()[1]
        listeners.append(listener)
    return listeners


def server_for(application: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        application,
        http="h11",  # which limits the size of the headers
        ws="none",
        proxy_headers=False,  # the settings say which of them are believed
        log_config=None,
        access_log=False,
        timeout_keep_alive=120,
        timeout_graceful_shutdown=_CANCEL_AFTER,
    )
    return _Server(config)


def end_heavy_reads() -> None:
    """Those who wait for one are told to try again."""
    for child in active_children():
        child.terminate()


class _Server(uvicorn.Server):
    """Ends what is slow before uvicorn would cancel it, with a traceback and a 500."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        loop = asyncio.get_running_loop()
        loop.call_later(_END_WORK_AFTER, end_heavy_reads)
        loop.call_later(_HANG_UP_AFTER, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def _allow_sockets(wanted: int) -> None:
    """Most systems start a process with room for 1,024 or fewer, and let it ask for more."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < wanted:
            room = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (room, most))
