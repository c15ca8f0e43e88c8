"""A throwaway PostgreSQL and Redis, each on a free loopback port with a password of its own."""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import redis

from tests.services.processes import Process, free_port, wait_for


class Postgres:
    """It stops with no checkpoint, as in a crash, and recovers from its log when it starts."""

    def __init__(self, url, command, options):
        self.url, self._command, self._options = url, command, options
        self.process = None

    def start(self):
        self.process = Process(self._command, stop_with=signal.SIGQUIT, **self._options)
        wait_for(lambda: _postgres_answers(self.url), "PostgreSQL to start")

    def stop(self):
        if self.process:
            self.process.stop()


@contextmanager
def throwaway_postgres():
    """Yields its URL."""
    with stoppable_postgres() as server:
        yield server.url


@contextmanager
def stoppable_postgres(fsync=False):
    programs, port, password = _postgres_programs(), free_port(), secrets.token_hex(16)
    with tempfile.TemporaryDirectory(prefix="warroom-postgres-") as name:
        folder = Path(name)
        (folder / "password").write_text(password)
        options = {"cwd": folder, **_owner_for(folder, folder / "password")}
        locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
        initdb = [programs / "initdb", "--pgdata=data", "--username=warroom", "--pwfile=password"]
        initdb += ["--auth=scram-sha-256", "--encoding=UTF8", f"--locale={locale}", "--no-sync"]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **options)
        command = [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(port)]
        command += ["--unix_socket_directories=", "--log_min_messages=panic"]
        command.append(f"--fsync={'on' if fsync else 'off'}")
        url = f"postgres://warroom:{password}@127.0.0.1:{port}/postgres"
        server = Postgres(url, command, options)
        try:
            server.start()
            yield server
        finally:
            server.stop()


def _postgres_programs():
    # Debian keeps the server's programs off the path.
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(debian, key=lambda path: float(path.parts[-3]), default=None)
    if initdb := shutil.which("initdb") or newest:
        return Path(initdb).resolve().parent
    sys.exit("Install PostgreSQL's server, or put its initdb on the path.")


def _owner_for(*paths):
    """PostgreSQL refuses to run as root, so root hands its files to nobody."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    for path in paths:
        os.chown(path, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def _postgres_answers(url):
    try:
        psycopg.connect(url).close()
    except psycopg.OperationalError:
        return False
    return True


class Redis:
    """Saves nothing, so a restart loses all that was queued."""

    def __init__(self, folder):
        self.folder, self.port, self.password = folder, free_port(), secrets.token_hex(16)
        self.url = f"redis://:{self.password}@127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(self.url)
        self.process = None

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port)]
        command += ["--requirepass", self.password, "--save", ""]
        self.process = Process(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_for(self._answers, "Redis to start")

    def stop(self):
        if self.process:
            self.process.stop()

    def _answers(self):
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False


@contextmanager
def throwaway_redis():
    if not shutil.which("redis-server"):
        sys.exit("Install Redis, or put redis-server on the path.")
    with tempfile.TemporaryDirectory(prefix="warroom-redis-") as folder:
        server = Redis(folder)
        try:
            server.start()
            yield server
        finally:
            server.stop()
