"""`serve --demo` on an empty database beside a restart, each to the home page's answer."""

import re
import subprocess
from contextlib import contextmanager
from statistics import median
from time import perf_counter

import psycopg

from tests.benchmarks.realms import Reader
from tests.commands import WARROOM, environment
from tests.services.servers import throwaway_postgres

RUNS = 3


def demo(report, database, folder):
    with _empty_databases(database) as databases:
        sites = [environment(folder / f"demo-{at}", **it) for at, it in enumerate(databases)]
        rounds = [(_to_first_answer(it), _to_first_answer(it)) for it in sites]
    first, again = map(median, zip(*rounds, strict=True))
    note = f"[{first:.2f} s and {again:.2f} s]"
    report.add("The demo's first start over a restart", first / again, most=2, note=note)


@contextmanager
def _empty_databases(database):
    if database == "sqlite":
        yield [{}] * RUNS
        return
    with throwaway_postgres() as url, psycopg.connect(url, autocommit=True) as server:
        for at in range(RUNS):
            server.execute(f"CREATE DATABASE demo{at}")
        yield [{"DATABASE_URL": f"{url.removesuffix('postgres')}demo{at}"} for at in range(RUNS)]


def _to_first_answer(env):
    command, began = [*WARROOM, "serve", "--demo", "--port", "0"], perf_counter()
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            port = int(re.search(r"127.0.0.1:(\d+)", process.stdout.readline())[1])
            home = Reader(port).get("/").body
            seconds = perf_counter() - began
        finally:
            process.terminate()
    if b"The burning of the Kingswood" not in home:
        raise RuntimeError("The first answer was not the demo's home page.")
    return seconds
