"""A generated realm, served by `warroom serve` and read over a kept-alive connection."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

from tests.commands import ROOT, WARROOM, environment
from tests.lanes import children_of


class Answer(NamedTuple):
    seconds: float
    status: int
    body: bytes
    etag: str | None


class Reader:
    def __init__(self, port, headers=None):
        self._connection = HTTPConnection("127.0.0.1", port, timeout=900)
        self._headers, self._asked_at = headers or {}, perf_counter()

    def get(self, path, **headers):
        return self._ask("GET", path, None, headers)

    def post(self, path, **body):
        return self._ask("POST", path, json.dumps(body), {"Content-Type": "application/json"})

    def _ask(self, method, path, body, headers):
        if perf_counter() - self._asked_at > 60:
            self._connection.close()  # as the server may have, and it opens again by itself
        began = self._asked_at = perf_counter()
        self._connection.request(method, path, body, self._headers | headers)
        response = self._connection.getresponse()
        content = response.read()
        seconds = perf_counter() - began
        if response.status not in (200, 204, 304):
            raise RuntimeError(f"{method} {path} answered {response.status}: {content[:300]}")
        return Answer(seconds, response.status, content, response.getheader("ETag"))


class Realm:
    def __init__(self, folder, **env):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.database_url = folder, env.get("DATABASE_URL")
        self._env = environment(
            folder,
            DJANGO_SETTINGS_MODULE="tests.benchmarks.settings",
            WARROOM_API_RATE="1000000",
            WARROOM_SECRET_KEY="for-the-benchmark",
            **env,
        )

    def run(self, *args):
        command = [*WARROOM, *map(str, args)]
        subprocess.run(command, env=self._env, stdout=subprocess.DEVNULL, check=True)

    @property
    def peak_memory(self):
        """Of the last command or server to end, in MB."""
        return int((self.folder / "peak-kb").read_text()) / 1024

    def run_module(self, name):
        return subprocess.check_output([sys.executable, "-m", name], env=self._env, cwd=ROOT)

    @property
    def peak_memory_of_children(self):
        """Of the server's, together, in MB."""
        statuses = (Path(f"/proc/{it}/status").read_text() for it in children_of(self._pid))
        return sum(int(re.search(r"VmHWM:\s*(\d+)", it)[1]) for it in statuses) / 1024

    @contextmanager
    def served(self):
        self.facts = json.loads(self.run_module("tests.benchmarks.probe"))
        command = [*WARROOM, "serve", "--port", "0"]
        process = subprocess.Popen(command, env=self._env, stdout=subprocess.PIPE, text=True)
        self._pid = process.pid
        try:
            self.port = int(re.search(r"127.0.0.1:(\d+)", process.stdout.readline())[1])
            yield self
        finally:
            process.terminate()
            process.wait()

    def reader(self, username=None):
        return Reader(self.port, username and self.facts["headers"][username])


def medians(*tasks, times=15, warm=True):
    """Each task returns its seconds. They take turns, so that any other load falls on all alike."""
    rounds = [[task() for task in tasks] for _ in range(times + warm)]
    return [median(column) for column in zip(*rounds[warm:], strict=True)]


def in_ms(*seconds):
    return "[" + " and ".join(f"{it * 1000:,.1f} ms" for it in seconds) + "]"
