import signal
import sys
from argparse import ArgumentParser
from socket import socket
from threading import Thread
from typing import Any

from celery.beat import EmbeddedService
from django.conf import settings
from django.core.management.base import CommandError
from django.core.wsgi import get_wsgi_application

from warroom.celery import app, run_tasks_in_process
from warroom.ops.commands import DatabaseCommand
from warroom.ops.demo import ensure_demo
from warroom.ops.tasks import sweep
from warroom.web.server import end_heavy_reads, listen, server_for, with_pushed_news

_EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(DatabaseCommand):
    help = "Migrates, then serves the site and runs its clock in one process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def run(self, **options: Any) -> None:
        host, port = options["host"], options["port"]
        if settings.DEMO:
            ensure_demo()
        listeners = _bind(host, port)
        site = with_pushed_news(get_wsgi_application())
        run_tasks_in_process()
        _sweep_once()
        beat: Any = EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
        beat.start()
        self._announce(host, listeners[0].getsockname()[1])
        # The server passes each on once it has stopped.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: sys.exit())
        try:
            server_for(site).run(listeners)
        finally:
            end_heavy_reads()  # or Python would wait for a download to be made

    def _announce(self, host: str, port: int) -> None:
        shown = "127.0.0.1" if host in _EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        url = settings.SITE_URL or f"http://{shown}:{port}"
        self.stdout.write(f"Warroom is at {url}/ and keeps its data in {settings.DATA_DIR}")
        if settings.DEMO:
            self.stdout.write("This is the demo: anyone who can reach it can sign in as staff.")
        else:
            self.offer_first_staff(url)
        self.stdout.flush()


def _sweep_once() -> None:
    """The beat waits one interval before its first tick. A long catch-up goes on as we serve."""
    sweeping = Thread(target=sweep.apply, daemon=True)
    sweeping.start()
    sweeping.join(timeout=1)


def _bind(host: str, port: int) -> list[socket]:
    if not 0 <= port <= 65535:
        raise CommandError(f"--port must be from 0 to 65535, not {port}.")
    if not settings.SITE_URL:
        # With no public address set, the site answers to whatever name reaches that interface.
        settings.ALLOWED_HOSTS.append("*" if host in _EVERY_ADDRESS else host)
    try:
        return listen(host, port)
    except (OSError, ValueError) as error:
        raise CommandError(f"Cannot serve on {host}:{port}: {error}. Try another --port.") from None
