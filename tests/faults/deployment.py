"""The site as docker-compose.yml runs it, and the harm that can be done to each part."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager

import psycopg
import requests

from tests.commands import ROOT, environment, warroom
from tests.services.processes import free_port, wait_for
from tests.services.servers import stoppable_postgres, throwaway_redis
from tests.services.stack import Stack


class Deployment:
    def __init__(self, stack, postgres):
        self.stack, self.postgres, self.redis = stack, postgres, stack.redis
        self.address = f"127.0.0.1:{free_port()}"
        self.url, self.running = f"http://{self.address}", {}
        self.env = {"WEB_CONCURRENCY": "1", "WARROOM_API_RATE": "100000"}
        self.outages = []  # the only times at which a request may fail

    def found_realm(self, fronts):
        return self.run("tests.faults.realm", str(fronts))

    def run(self, module, *arguments):
        """One that prints JSON."""
        env = environment(
            self.stack.folder, DJANGO_SETTINGS_MODULE="warroom.settings", **self.stack.env
        )
        command = [sys.executable, "-m", module, *arguments]
        return json.loads(subprocess.check_output(command, cwd=ROOT, env=env))

    def start(self, service):
        self.running[service] = self.stack.start(
            service, self.address, PGAPPNAME=service, **self.env
        )

    def kill(self, service):
        """SIGKILL, to its whole process group. Then it is started again, as Compose would."""
        assert self.running[service].process.poll() is None, f"The {service} had died by itself"
        self.running[service].kill()
        self.start(service)

    @contextmanager
    def outage(self):
        began = time.time()
        yield
        self.wait_until_healthy()
        self.outages.append((began, time.time()))

    def health(self):
        with requests.Session() as session:
            session.trust_env = False
            try:
                return session.get(f"{self.url}/healthz", timeout=30).status_code
            except requests.ConnectionError:
                return None

    def wait_until_healthy(self):
        wait_for(lambda: self.health() == 200, "the site to be healthy")

    @contextmanager
    def database(self):
        """Yields a function from SQL to rows."""
        with psycopg.connect(self.postgres.url, autocommit=True) as connection:
            yield lambda sql, *values: connection.execute(sql, values or None).fetchall()

    def wait_until_the_worker_writes(self):
        writing = (
            "SELECT 1 FROM pg_stat_activity JOIN pg_locks USING (pid)"
            " WHERE application_name = 'worker' AND mode = 'RowExclusiveLock'"
            " AND relation = 'ledgers_entry'::regclass"
        )
        with self.database() as rows:
            wait_for(lambda: rows(writing), "the worker to write to the journal", 120, every=0.01)

    def audit(self):
        done = warroom("audit", folder=self.stack.folder, **self.stack.env)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.splitlines()[0]


@contextmanager
def deployed(folder):
    with (
        stoppable_postgres(fsync=True) as postgres,
        throwaway_redis() as redis,
        Stack(folder, postgres.url, redis) as stack,
    ):
        yield Deployment(stack, postgres)
