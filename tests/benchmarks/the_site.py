"""The site's speed and memory, on SQLite and on PostgreSQL. docs/figures.md has the method."""

import os
import shutil
import signal
import sys
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

from tests.benchmarks import (
    first_start,
    growth,
    heavy,
    importing,
    polling,
    pulling,
    ticking,
    war_night,
)
from tests.benchmarks.realms import Realm
from tests.benchmarks.report import Report, took
from tests.services.servers import throwaway_postgres

NEEDED_BY = {"large": {"pages", "tick", "memory"}, "aged": {"year"}}
PARTS = (
    *("memory", "start", "year", "pages", "ledgers"),
    *("polls", "readers", "tick", "heavy", "import"),
)


def backup_in(folder, size):
    """Each database is filled from these, so that both hold the same realms."""
    if not (path := folder / f"{size}.backup").exists():
        source = Realm(folder / f"generated-{size}")
        source.run("generate", size)
        source.run("backup", path)
        shutil.rmtree(source.folder)
    return path


@contextmanager
def empty_realms(database, folder, sizes):
    if database == "sqlite":
        yield {size: Realm(folder / size) for size in sizes}
        return
    with throwaway_postgres() as url, psycopg.connect(url, autocommit=True) as server:
        for size in sizes:
            server.execute(f"CREATE DATABASE {size}")
        address = url.removesuffix("postgres")
        yield {size: Realm(folder / size, DATABASE_URL=address + size) for size in sizes}


def fill(report, sites, backups, parts):
    """Nothing here is timed, so it has all the cores. Returns each realm's peaks of memory."""
    peaks = {}

    def one(size, realm):
        realm.run("restore", backups[size])
        if "memory" in parts and size != "aged":
            with report.part("memory"):
                peaks[realm] = growth.peaks_of_memory(realm)

    realms = [it for site in sites for it in site.items()]
    realms.sort(key=lambda it: -backups[it[0]].stat().st_size)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(one, *zip(*realms, strict=True)))
    return peaks


def measure(report, parts, usual, large=None, aged=None):
    def run(part, benchmark, *realms):
        if part in parts:
            with report.part(part), took(f"{part}: {benchmark.__name__}"):
                benchmark(report, *realms)

    with ExitStack() as stack:
        for realm in filter(None, (usual, large)):
            stack.enter_context(realm.served())
        if aged:
            with report.part("year"), aged.served():
                run("year", growth.a_year_on, usual, aged)
        for it in (growth.pages, growth.whole_documents, growth.map_polls, growth.turns):
            run("pages", it, usual, large)
        run("ledgers", pulling.ledgers, usual)
        run("polls", polling.alone, usual)
        run("polls", polling.crowd, usual)
        run("readers", war_night.crowd, usual)
        run("tick", ticking.ticks, usual, large)
        run("tick", ticking.catch_up, usual)
    # Last, as they add Houses and battles that other parts do not expect.
    if {"heavy", "import"} & set(parts):
        with usual.served():
            run("heavy", heavy.reads, usual)
            run("import", importing.writes, usual)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--database", action="append", choices=["sqlite", "postgresql"])
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the realms between runs")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that all is cleared away
    parts = options.only or PARTS
    sizes = ["usual", *(size for size, users in NEEDED_BY.items() if users & set(parts))]
    report = Report("The site")
    with TemporaryDirectory(prefix="warroom-bench-") as name, ExitStack() as stack:
        scratch = Path(name)
        sites = {
            database: stack.enter_context(empty_realms(database, scratch / database, sizes))
            for database in options.database or ["sqlite", "postgresql"]
        }
        with took("the realms"):
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                backups = pool.map(partial(backup_in, options.keep or scratch), sizes)
            peaks = fill(report, sites.values(), dict(zip(sizes, backups, strict=True)), parts)
        for database, realms in sites.items():
            print(f"On {database}", flush=True)
            if all(realms.get(it) in peaks for it in ("usual", "large")):
                growth.memory(report, peaks[realms["usual"]], peaks[realms["large"]])
            if "start" in parts:
                with report.part("start"), took("start"):
                    first_start.demo(report, database, scratch / database)
            with report.part(database):
                measure(report, parts, **realms)
    report.finish()


if __name__ == "__main__":
    main()
