"""Signed-in readers who poll a public battle as its page does, alone and in a crowd."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles
from time import monotonic, sleep

from tests.benchmarks.growth import player_of
from tests.benchmarks.realms import Reader, in_ms, medians

EVERY = 3  # seconds between one reader's polls, and between turns
SECONDS = 60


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
        self._next = html.unescape(
            re.search(r'hx-get="([^"]*/live/[^"]*)"', answer.body.decode())[1]
        )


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
    tasks = [(it.poll, EVERY * at / len(watchers)) for at, it in enumerate(watchers)]
    with ThreadPoolExecutor(len(tasks) + 1) as pool:
        runs = [
            pool.submit(_repeat, task, began + offset) for task, offset in [*tasks, (play, 0.5)]
        ]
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
    report.add(
        "Fewest turns that a reader saw", min(it.news for it in watchers) - 1, least=len(turns) - 1
    )
    for what, times, idle in (("poll", sum(polls, []), idle_poll), ("turn", turns, idle_turn)):  # noqa: RUF017
        slow = quantiles(times, n=20, method="inclusive")[-1]
        report.add(
            f"95th percentile of a {what} over its idle median",
            slow / idle,
            most=10,
            note=in_ms(slow, idle),
        )


def _repeat(task, first):
    times = []
    for number in range(SECONDS // EVERY):
        sleep(max(0, first + number * EVERY - monotonic()))
        times.append(task())
    return times
