"""Signed-in readers who poll a public battle as its page does, alone and in a crowd."""

import html
import os
import re
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles
from time import monotonic, sleep

from tests.benchmarks.growth import player_of
from tests.benchmarks.realms import Reader, in_ms, medians

POLL_EVERY = 3
# A brisk pace: each captain must first see the other's roll in a poll of their own.
TURN_EVERY = int(os.environ.get("WARROOM_TURN_EVERY", 9))
SECONDS = 90


class Watcher:
    def __init__(self, realm, topic, cookie):
        self._reader = Reader(realm.port, {"Cookie": cookie, "HX-Request": "true"})
        self.news = 0
        self._follow(self._reader.get(f"/topics/{topic}/"))

    def poll(self):
        answer = self._reader.get(self._next)
        if answer.status == 200:
            self.news += 1
            self._follow(answer)
        return answer.seconds

    def _follow(self, answer):
        """News brings a new address to poll, and the odds to fetch."""
        addresses = map(html.unescape, re.findall(r'hx-get="([^"]*)"', answer.body.decode()))
        self._next, *odds = sorted(addresses, key=lambda it: "/live/" not in it)
        for address in odds:
            self._reader.get(address)


def alone(report, realm):
    watcher, visitor = (
        Watcher(realm, realm.facts["battles"][1], realm.facts["crowd"][0]),
        realm.reader(),
    )
    poll, ping = medians(watcher.poll, lambda: visitor.get("/healthz").seconds, times=300)
    report.add("An unchanged poll over /healthz", poll / ping, most=2, note=in_ms(poll, ping))


def crowd(report, realm):
    topic = realm.facts["battles"][1]
    watchers, play = (
        [Watcher(realm, topic, it) for it in realm.facts["crowd"]],
        player_of(realm, topic),
    )
    (idle_turn,) = medians(play, times=9)
    for watcher in watchers:
        watcher.poll()
    (idle_poll,) = medians(watchers[0].poll, times=300)

    began = monotonic() + 1
    tasks = [
        (it.poll, POLL_EVERY, POLL_EVERY * at / len(watchers)) for at, it in enumerate(watchers)
    ]
    tasks.append((play, TURN_EVERY, 0.5))
    with ThreadPoolExecutor(len(tasks)) as pool:
        runs = [pool.submit(_repeat, task, every, began + first) for task, every, first in tasks]
    failed = [it.exception() for it in runs if it.exception()]
    report.add(
        f"Readers of {len(watchers)} whose request failed",
        len(failed),
        most=0,
        note=failed[:1] or "",
    )
    if failed:
        return
    *polls, turns = (it.result() for it in runs)
    # One poll can bring two turns.
    fewest = min(it.news for it in watchers)
    report.add("Fewest polls with news, for any reader", fewest, least=len(turns) // 2)
    every_poll = [it for times in polls for it in times]
    for what, times, idle in (("poll", every_poll, idle_poll), ("turn", turns, idle_turn)):
        slow = quantiles(times, n=20, method="inclusive")[-1]
        report.add(
            f"95th percentile of a {what} over its idle median",
            slow / idle,
            most=10,
            note=in_ms(slow, idle),
        )


def _repeat(task, every, first):
    times = []
    for number in range(SECONDS // every):
        sleep(max(0, first + number * every - monotonic()))
        times.append(task())
    return times
