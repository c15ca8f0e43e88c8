"""A busy war, the faults that befall it, and the reckoning."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random
from threading import Event

from tests.faults import reckoning
from tests.faults.client import Client
from tests.faults.front import Front
from tests.services.processes import wait_for


class Trial:
    """The seed fixes the faults and the clients' whims, but not the site's dice or the timing."""

    def __init__(self, site, *, seed, clients, stop_seconds):
        self.site, self.dice, self.stop_seconds = site, Random(seed), stop_seconds
        self.figures = Counter()
        self._busy, self._ending, self._abandoned = Event(), Event(), Event()
        self.fronts = [
            Front(Client(number, site.url, Random(f"{seed}:{number}"), self._may_go_on), plan)
            for number, plan in enumerate(site.found_realm(clients + 1))
        ]
        self._reserve, *self._fighting = self.fronts  # the reserve fights only with Redis down

    def plan(self, kills, stops):
        """A kill in mid-day follows each pair of stops, to show that the worker had come back."""
        kinds = [self.kill_web, self.kill_web, self.kill_worker, self.kill_worker_in_mid_day]
        groups = [[self.dice.choice(kinds)] for _ in range(kills - stops)]
        groups += [[self.stop_postgres, self.stop_redis, self.kill_worker_in_mid_day]] * stops
        self.dice.shuffle(groups)
        return [fault for group in groups for fault in group]

    def run(self, faults, after_each=lambda fault: None):
        """Returns what is wrong at the end."""
        for service in ("web", "worker", "beat"):
            self.site.start(service)
        self.site.wait_until_healthy()
        with self._war():
            for fault in faults:
                self._wait_for_a_random_moment()
                fault()
                self.figures[fault.__name__.replace("_", " ")] += 1
                after_each(fault)
        return self._reckon()

    def kill_web(self):
        with self.site.outage():
            self.site.kill("web")

    def kill_worker(self):
        self.site.kill("worker")

    def kill_worker_in_mid_day(self):
        """In so small a realm any write runs what is due, so the worker has days only in a lull."""
        self._busy.clear()
        self.site.wait_until_the_worker_writes()
        self._busy.set()
        time.sleep(self.dice.uniform(0, 0.01))
        self.site.kill("worker")

    def stop_postgres(self):
        with self.site.outage():
            self.site.postgres.stop()
            assert self.site.health() == 503
            time.sleep(self.stop_seconds)
            self.site.postgres.start()

    def stop_redis(self):
        self.site.redis.stop()
        until = time.monotonic() + self.stop_seconds
        self._reserve.fight_a_battle()
        time.sleep(max(0, until - time.monotonic()))
        self.site.redis.start()

    @contextmanager
    def _war(self):
        self._busy.set()
        with ThreadPoolExecutor(len(self._fighting)) as pool:
            self._wars = [pool.submit(self._fight, front) for front in self._fighting]
            try:
                yield
                self._ending.set()
                for war in self._wars:
                    war.result()
            finally:
                self._abandoned.set()
                self._busy.set()
        self._abandoned.clear()

    def _fight(self, front):
        while not self._ending.is_set():
            front.fight_a_round()

    def _may_go_on(self):
        self._busy.wait()
        assert not self._abandoned.is_set()

    def _writes(self):
        return [write for front in self.fronts for write in front.client.acknowledged]

    def _wait_for_a_random_moment(self):
        enough = len(self._writes()) + self.dice.randint(3, 20)

        def is_busy():
            for war in self._wars:
                if war.done():
                    war.result()  # raises what stopped it
            return len(self._writes()) >= enough

        wait_for(is_busy, "the war to go on", 120)
        time.sleep(self.dice.uniform(0, 0.2))

    def _reckon(self):
        with self.site.database() as rows:  # or the pause would skip days
            on_time = "SELECT 1 FROM world_world WHERE next_day_at > now()"
            wait_for(lambda: rows(on_time), "the clock to be on time", 120)
        self._reserve.client.write("clock/pause/", self._reserve.staff, reason="The trial is over")
        cut_off = [write for write in self._writes() if write.cut_off_at]
        with self.site.database() as rows:
            if wrong := list(reckoning.discrepancies(rows, self.fronts)):
                return wrong
            self.figures.update(
                {
                    "writes acknowledged": len(self._writes()),
                    "writes that failed and were sent again": len(cut_off),
                    "of those, already done": reckoning.committed_unanswered(rows, cut_off),
                    "acknowledged writes sent again": sum(it.client.repeats for it in self.fronts),
                    "battles": sum(len(it.turns) for it in self.fronts),
                    "battles fought wholly with Redis down": len(self._reserve.turns),
                    "battles that played themselves": sum(it.left_alone for it in self.fronts),
                    "tourneys": sum(len(it.tourneys) for it in self.fronts),
                    "turns": sum(sum(it.turns.values()) for it in self.fronts),
                    "days": rows("SELECT day FROM world_world")[0][0],
                }
            )
        return list(reckoning.unexcused_failures(self.fronts, self.site.outages))
