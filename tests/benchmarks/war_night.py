"""A thousand signed-in readers follow one battle as its page does, with a turn every 3 seconds."""

import asyncio
import html
import json
import multiprocessing
import re
import resource
from concurrent.futures import ThreadPoolExecutor
from time import monotonic, sleep

from tests.benchmarks.growth import player_of
from tests.benchmarks.realms import Reader, in_ms, medians
from tests.streams import ASKS_FOR_EVENTS, Events

READERS = 1_000
TURNS, TURN_EVERY = 12, 3
NEWCOMER_EVERY = 0.23  # so that they come at every point between two turns


class Follower:
    def __init__(self, port, cookie, page):
        self._port, self._cookie = port, cookie
        self._address = addresses_in(page)[0]
        self.had_at = {}  # by turn
        self.is_following = asyncio.Event()

    async def follow(self):
        while True:
            await self._listen()
            await self._poll()

    async def _listen(self):
        """Until it is told to poll."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        headers = {"Host": f"127.0.0.1:{self._port}", "Cookie": self._cookie, **ASKS_FOR_EVENTS}
        lines = [f"GET {self._address} HTTP/1.1", *map(": ".join, headers.items()), "", ""]
        writer.write("\r\n".join(lines).encode())
        assert b"text/event-stream" in await reader.readuntil(b"\r\n\r\n")
        events = Events()
        while size := int(await reader.readline(), 16):
            for event in events.feed((await reader.readexactly(size + 2))[:-2]):
                assert event.name != "end"
                self.is_following.set()
                if event.name == "news":
                    await self._show(event.html)
        writer.close()

    async def _poll(self):
        await self._show(await self._get(self._address))

    async def _show(self, news):
        for turn in re.findall(r'id="turn-(\d+)"', news):
            self.had_at.setdefault(int(turn), monotonic())
        self._address, *odds = addresses_in(news)
        for address in odds:
            await self._get(address)

    async def _get(self, address):
        reader = Reader(self._port, {"Cookie": self._cookie, "HX-Request": "true"})
        return (await asyncio.to_thread(reader.get, address)).body.decode()


def addresses_in(page):
    """The poll's comes first, and then those of any odds that are still to fetch."""
    return [html.unescape(it) for it in re.findall(r'hx-get="([^"]*)"', page)]


def _be_the_crowd(port, pages, pipe):
    """In a process of its own, so that its work holds up no stopwatch."""

    async def follow():
        crowd = [Follower(port, *pages[at % len(pages)]) for at in range(READERS)]
        tasks = [asyncio.create_task(it.follow()) for it in crowd]
        await asyncio.wait(
            [asyncio.create_task(it.is_following.wait()) for it in crowd], timeout=30
        )
        pipe.send("ready")
        await asyncio.to_thread(pipe.recv)
        failures = [repr(it.exception()) for it in tasks if it.done()]
        pipe.send((failures, [it.had_at for it in crowd]))

    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    asyncio.run(follow())


def _pages_of(realm, path):
    """Each of the two captains has one page open, and the other members share out the rest."""
    captains, outsiders = [], []
    for cookie in realm.facts["crowd"]:
        page = Reader(realm.port, {"Cookie": cookie}).get(path).body.decode()
        (outsiders if "onlooker" in addresses_in(page)[0] else captains).append((cookie, page))
    assert len(captains) == 2
    return captains + (outsiders * READERS)[: READERS - 2]


def crowd(report, realm):
    topic = realm.facts["battles"][0]
    path, play = f"/topics/{topic}/", player_of(realm, topic)

    def arrive():
        newcomer = Reader(realm.port, {"HX-Request": "true"})
        page = Reader(realm.port).get(path)
        for odds in addresses_in(page.body.decode())[1:]:
            newcomer.get(odds)
        return page.seconds

    idle_turn, idle_page = medians(play, arrive, times=7)
    battle = json.loads(realm.reader().get(f"/api/v1{path}").body)["engagements"][0]
    processes = multiprocessing.get_context("spawn")
    pipe, theirs = processes.Pipe()
    readers = processes.Process(
        target=_be_the_crowd, args=(realm.port, _pages_of(realm, path), theirs), daemon=True
    )
    readers.start()
    theirs.close()
    pipe.recv()
    with ThreadPoolExecutor() as pool:
        arrivals = int(TURNS * TURN_EVERY / NEWCOMER_EVERY)
        pages = pool.submit(_repeat, arrive, NEWCOMER_EVERY, arrivals)
        turns = _repeat(play, TURN_EVERY, TURNS)
    sleep(2)
    pipe.send("stop")
    failures, had_at = pipe.recv()
    readers.join()

    report.add(f"Readers of {READERS:,} who failed", len(failures), most=0, note=failures[:1] or "")
    waits = [
        _95th([it.get(number, float("inf")) - sent_at for it in had_at])
        for number, (sent_at, _) in enumerate(turns, battle["next_turn"])
    ]
    report.add("Seconds until 95% of them have a turn, at the worst", max(waits), most=4)
    timed = ("a turn", turns, idle_turn), ("a newcomer's page", pages.result(), idle_page)
    for what, runs, idle in timed:
        slow = _95th([seconds for _, seconds in runs])
        note = in_ms(slow, idle)
        report.add(f"Among them, {what}: 95th percentile over idle", slow / idle, most=5, note=note)


def _repeat(task, every, times):
    """When each began, and the seconds that it took."""
    began, runs = monotonic(), []
    for number in range(times):
        sleep(max(0, began + number * every - monotonic()))
        runs.append((monotonic(), task()))
    return runs


def _95th(figures):
    return sorted(figures)[-(len(figures) // 20 + 1)]
