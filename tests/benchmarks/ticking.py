"""A day's tick, and the writes that are sent during one and during a catch-up of 30 days.

Days are made to fall due by winding the world's row back, which is all that an outage does.
"""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from statistics import median
from time import perf_counter, sleep

import psycopg

from tests.benchmarks.growth import player_of
from tests.benchmarks.realms import in_ms, medians

MISSED_DAYS, TURNS_A_BATTLE = 30, 40
_A_FREE_GARRISON = (
    "SELECT max(id) FROM ledgers_force WHERE kind = 'garrison' AND claim_id IS NULL"
    " AND NOT is_disbanded"
)


class Clock:
    """A served realm's, watched through its database so as to ask nothing of the server."""

    def __init__(self, realm):
        self.realm, self._staff = realm, realm.reader("staff")
        path, url = realm.folder / "warroom.sqlite3", realm.database_url
        self._database = (
            psycopg.connect(url, autocommit=True, options="-c timezone=UTC")
            if url
            else sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
        )

    def close(self):
        self._database.close()

    def ask(self, sql):
        return self._database.execute(sql).fetchone()

    def end_by_hand(self):
        day = json.loads(self._staff.get("/api/v1/clock/").body)["day"]
        return self._staff.post("/api/v1/clock/advance/", day=day, reason="Benchmark").seconds

    def end_by_the_beat(self):
        """The seconds from the start of the day's first transaction to the commit of its last."""
        (day,) = self.ask("SELECT day FROM world_world")
        self._set(next_day_at=datetime.now(UTC))
        began = self._wait_for(f"day > {day}")
        self._wait_for("unfinished_day = '{}'")
        return (datetime.now(UTC) - began).total_seconds()

    def hold(self):
        outage = datetime.now(UTC) - timedelta(days=MISSED_DAYS - 1, hours=1)
        self._set(next_day_at=outage, attended_at=outage, anchor=outage)

    def catch_up(self):
        (day,), began = self.ask("SELECT day FROM world_world"), perf_counter()
        self._staff.post("/api/v1/clock/release/", missed_days="run")
        self._wait_for(f"day = {day + MISSED_DAYS} AND unfinished_day = '{{}}'")
        return perf_counter() - began

    def _set(self, **moments):
        columns = (f"{name} = '{it:%Y-%m-%d %H:%M:%S.%f}'" for name, it in moments.items())
        self._database.execute(f"UPDATE world_world SET {', '.join(columns)}")

    def _wait_for(self, condition):
        """Returns when the latest day began."""
        give_up_at = perf_counter() + 600
        while not (row := self.ask(f"SELECT attended_at FROM world_world WHERE {condition}")):
            assert perf_counter() < give_up_at, f"The clock never came to {condition}"
            sleep(0.01)
        return datetime.fromisoformat(str(row[0])).replace(tzinfo=UTC)


def ticks(report, usual, large):
    with closing(Clock(usual)) as small, closing(Clock(large)) as clock:
        writes = _writes(clock)
        idle = dict(zip(writes, medians(*writes.values()), strict=True))
        few, by_hand = medians(small.end_by_hand, clock.end_by_hand, times=3)
        # A tenth is allowed for noise.
        each = by_hand / few / 10
        report.add("A day's tick, for each castle", each, most=1.1, note=in_ms(few, by_hand))
        by_the_beat = median(clock.end_by_the_beat() for _ in range(3))
        for how, seconds, end in (
            ("by hand", by_hand, clock.end_by_hand),
            ("by the beat", by_the_beat, clock.end_by_the_beat),
        ):
            what, turn = f"a large realm's day, ended {how}", idle["a turn"]
            report.add(
                f"Turns' time for {what}", seconds / turn, most=50, note=in_ms(seconds, turn)
            )
            _during(report, what, end, writes, idle)


def catch_up(report, realm):
    with closing(Clock(realm)) as clock:
        visitor, asks = realm.reader(), _writes(clock, may_be_refused=True)
        idle = dict(zip(asks, medians(*asks.values()), strict=True))
        for path in ("/healthz", "/clock/"):
            asks[path] = partial(lambda path: visitor.get(path).seconds, path)
            idle[path] = idle["a change of gold"]
        clock.hold()
        has_begun = partial(_is_released, realm.reader())
        _during(report, f"a catch-up of {MISSED_DAYS} days", clock.catch_up, asks, idle, has_begun)


def _is_released(visitor):
    return not json.loads(visitor.get("/api/v1/clock/").body)["is_held"]


def _writes(clock, may_be_refused=False):
    realm, (garrison,) = clock.realm, clock.ask(_A_FREE_GARRISON)
    staff = realm.reader("staff")
    players = [player_of(realm, it) for it in realm.facts["battles"][:1:-1][:18]]
    turns = (play for play in players for _ in range(TURNS_A_BATTLE))
    for play in players:
        play()  # or each change of gold would draw its tally again

    def give_gold():
        began = perf_counter()
        try:
            staff.post(
                f"/api/v1/forces/{garrison}/adjust/", resource="gold", change=1, reason="Pay"
            )
        except RuntimeError as error:
            if not (may_be_refused and "catching_up" in str(error)):
                raise
        return perf_counter() - began

    return {"a turn": lambda: next(turns)(), "a change of gold": give_gold}


def _during(report, what, work, asks, idle, has_begun=lambda: True):
    times = {name: [] for name in asks}
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        while not (has_begun() or working.done()):
            sleep(0.001)
        while not working.done():
            for name, ask in asks.items():
                times[name].append(ask())
    for name, taken in times.items():
        note = f"{in_ms(max(taken), idle[name])}, the worst of {len(taken)}"
        note += f"; the clock took {working.result():.1f} s"
        report.add(f"During {what}: {name}", max(taken) / idle[name], most=25, note=note)
