"""The site's speed and memory, on SQLite and on PostgreSQL. docs/figures.md has the method."""

import shutil
import signal
import sys
from argparse import ArgumentParser
from contextlib import ExitStack, contextmanager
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
from tests.benchmarks.report import Report
from tests.services.servers import throwaway_postgres

SIZES = ("usual", "large")
PARTS = ("pages", "ledgers", "polls", "readers", "tick", "heavy", "memory", "import", "start")


def backups_in(folder, sizes):
    """Each database is filled from these, so that both hold the same realms."""
    for size in sizes:
        if not (folder / f"{size}.backup").exists():
            source = Realm(folder / f"generated-{size}")
            source.run("generate", size)
            source.run("backup", folder / f"{size}.backup")
            shutil.rmtree(source.folder)
    return [folder / f"{size}.backup" for size in sizes]


@contextmanager
def empty_realms(database, folder):
    if database == "sqlite":
        yield [Realm(folder / size) for size in SIZES]
        return
    with throwaway_postgres() as url, psycopg.connect(url, autocommit=True) as server:
        for size in SIZES:
            server.execute(f"CREATE DATABASE {size}")
        address = url.removesuffix("postgres")
        yield [Realm(folder / size, DATABASE_URL=address + size) for size in SIZES]


def measure(report, realms, backups, parts):
    for realm, backup in zip(realms, backups, strict=False):
        realm.run("restore", backup)
    if "memory" in parts:
        growth.memory(report, "a restore", *realms)
    with ExitStack() as stack:
        usual, *large = (stack.enter_context(it.served()) for it in realms[: len(backups)])
        if "pages" in parts:
            growth.pages(report, usual, *large)
            growth.turns(report, usual, *large)
        if "ledgers" in parts:
            pulling.ledgers(report, usual)
        if "polls" in parts:
            polling.alone(report, usual)
            polling.crowd(report, usual)
        if "readers" in parts:
            war_night.crowd(report, usual)
        if "tick" in parts:
            ticking.ticks(report, usual, *large)
            ticking.catch_up(report, usual)
    if "memory" in parts:
        for realm in realms:
            realm.run("backup", realm.folder / "again")
        growth.memory(report, "a backup", *realms)
        growth.exports(report, *realms)
    # Last, as they add Houses and battles that other parts do not expect.
    if {"heavy", "import"} & set(parts):
        with realms[0].served() as usual:
            if "heavy" in parts:
                with report.part("heavy"):
                    heavy.reads(report, usual)
            if "import" in parts:
                with report.part("import"):
                    importing.writes(report, usual)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--database", action="append", choices=["sqlite", "postgresql"])
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the realms between runs")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that all is cleared away
    parts = options.only or PARTS
    compares = not {"ledgers", "polls", "readers", "heavy", "import", "start"}.issuperset(parts)
    report = Report("The site")
    with TemporaryDirectory(prefix="warroom-bench-") as scratch:
        backups = backups_in(options.keep or Path(scratch), SIZES if compares else SIZES[:1])
        for database in options.database or ["sqlite", "postgresql"]:
            print(f"On {database}", flush=True)
            if "start" in parts:
                first_start.demo(report, database, Path(scratch) / database)
            with empty_realms(database, Path(scratch) / database) as realms:
                measure(report, realms, backups, parts)
    report.finish()


if __name__ == "__main__":
    main()
