"""Servers forked from one loaded process, since loading the site costs more than most tests.

Each is a new `warroom serve --demo` that remembers nothing, and rolls the same dice. They take
turns with one folder.
"""

import gc
import multiprocessing
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from multiprocessing import forkserver

import django
from django.core.management import load_command_class
from django.db.migrations.loader import MigrationLoader
from django.template.loader import get_template
from django.urls import reverse

from battles.dice import derived
from tests.commands import ROOT, Server, environment, serving
from tests.repeatable import first_for_a_server, secrets_in_order
from warroom import cli
from warroom.web.heavy import process as heavy_process

ENDED = "The server has ended.\n"


@contextmanager
def demo_servers(folder):
    """Gives a function that starts the next one."""
    if sys.platform != "linux":
        yield lambda: serving("--demo", folder=folder)
        return
    command = [sys.executable, "-m", __name__, "serve", "--demo", "--port", "0"]
    env = environment(folder, WARROOM_DEMO="1", DJANGO_SETTINGS_MODULE="warroom.settings")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=env, cwd=ROOT, **pipes) as parent:
        parent.stdout.readline()  # until then it reads the folder
        yield lambda: _forked_from(parent)


@contextmanager
def _forked_from(parent):
    print(first_for_a_server(), file=parent.stdin, flush=True)
    pid = int(parent.stdout.readline())
    lines = iter(lambda: parent.stdout.readline() or ENDED, ENDED)
    try:
        said = next(lines, "")
        url = re.search(r"http://[\d.:]+", said)
        assert url, "The server did not start."
        yield Server(url[0], said)
    finally:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGTERM)
        list(lines)


def _load_the_site():
    django.setup()
    load_command_class("warroom.ops", "serve")
    reverse("home")
    for path in (ROOT / "templates").rglob("*.html"):
        get_template(str(path.relative_to(ROOT / "templates")))
    MigrationLoader(None)
    _start_lanes_from_one_process()
    gc.freeze()
    print("The site is loaded.", flush=True)


def _start_lanes_from_one_process():
    """A lane is still a process of its own, but does not load the site again."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["warroom.wsgi", "warroom.urls"])
    forkserver.ensure_running()
    forkserver._forkserver.ensure_running = lambda: None  # only its parent could ask
    heavy_process.get_context = lambda _: context


def _fork_for_each_line():
    for first_secret in sys.stdin:
        if os.fork() == 0:
            derived.secrets = secrets_in_order(int(first_secret))
            print(os.getpid(), flush=True)
            cli.main()
            return
        os.wait()
        print(ENDED, end="", flush=True)


if __name__ == "__main__":
    _load_the_site()
    _fork_for_each_line()
