"""Turns, writes and pages while visitors download the journal, use the sandbox, and so on."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from time import perf_counter, sleep

import urllib3

from tests.benchmarks.growth import player_of
from tests.benchmarks.realms import in_ms, medians

TURNS_A_BATTLE, CARDS = 90, 42
JOURNAL = "/sheets/journal.{}?daily=1&until=100000"
_CSRF = "x" * 32
_NO_RETRIES = urllib3.Retry(respect_retry_after_header=False, read=0)
_AS_A_BROWSER = _NO_RETRIES.new(total=16)


def _both_sides(**army):
    return {f"{side}-{name}": it for side in ("attacker", "defender") for name, it in army.items()}


SANDBOX = (
    # The slowest odds that were found: the largest armies, in a long battle by morale.
    _both_sides(men=10_000_000, large=10, teenage=10, scorpions=100)
    | {"battle_system": "morale", "morale_start": 1_000, "loser_percent": 1}
    | {"hits_to_down": 20, "scorpion_hits_on": 60},
    # Nearly the most turns and dice that a sample battle may show.
    _both_sides(men=4_000, commanders=20) | {"unit_percent": 1, "dice_per_roll": 10},
)


class Visitors:
    def __init__(self, realm):
        self._site = f"http://127.0.0.1:{realm.port}"
        self._http = urllib3.PoolManager(maxsize=CARDS, retries=_NO_RETRIES, timeout=600)
        self._proof = (realm.folder / "proof.json").read_bytes()
        self._seeds = count(1)
        self.refusals = []  # the seconds that each took

    def download(self, suffix):
        """Those who are told to wait go away."""
        return self._ask("GET", JOURNAL.format(suffix))

    def sandbox(self):
        for battle in SANDBOX:
            seed = next(self._seeds)  # and an army of its own, so that no odds are known already
            own = {"seed": seed, "attacker-men": battle["attacker-men"] - seed}
            assert b"The spread of losses" in self._insist("GET", "/sandbox/", fields=battle | own)

    def verify(self):
        fields = {"csrfmiddlewaretoken": _CSRF, "file": ("proof.json", self._proof)}
        headers = {"Cookie": f"csrftoken={_CSRF}"}
        assert b"The proof holds" in self._insist(
            "POST", "/verify/", fields=fields, headers=headers
        )

    def card(self, path):
        """Redirects are followed as far as a browser follows them."""
        return self._http.request("GET", self._site + path, retries=_AS_A_BROWSER).status

    def _insist(self, *request, **more):
        while (body := self._ask(*request, **more)) is None:
            sleep(2)
        return body

    def _ask(self, method, path, **more):
        began = perf_counter()
        answer = self._http.request(method, self._site + path, **more)
        if answer.status == 429 and "Retry-After" in answer.headers:
            self.refusals.append(perf_counter() - began)
            return None
        assert answer.status == 200, (path, answer.status, answer.data[:300])
        return answer.data


def reads(report, realm):
    realm.run_module("tests.benchmarks.heavy_props")
    timed, visitors = _timed_in(realm), Visitors(realm)
    idle = medians(*timed.values())

    def during(what, visit, crowd):
        began, rounds = perf_counter(), []
        with ThreadPoolExecutor(crowd) as pool:
            visits = [pool.submit(visit) for _ in range(crowd)]
            while not all(it.done() for it in visits):
                rounds.append([task() for task in timed.values()])
        print(f"       {what}: {perf_counter() - began:.0f} s, and {len(rounds)} of each request")
        for name, usual, times in zip(timed, idle, zip(*rounds, strict=True), strict=True):
            slow = max(times)
            report.add(f"{what}: the worst {name}", slow / usual, most=5, note=in_ms(slow, usual))
        return [it.result() for it in visits]

    for suffix in ("csv", "xlsx"):
        visitors.refusals.clear()
        what = f"Twelve download journal.{suffix}"
        files = list(filter(None, during(what, partial(visitors.download, suffix), 12)))
        if suffix == "csv":
            report.add("Rows in that journal", files[0].count(b"\r\n") - 1, least=100_000)
        slowest = f"[within {max(visitors.refusals, default=0) * 1000:,.0f} ms]"
        report.add(f"{what}: told to wait", 12 - len(files), least=1, most=11, note=slowest)
    during("Three use the sandbox", visitors.sandbox, 3)
    during("Three verify a 5 MB proof", visitors.verify, 3)

    houses = json.loads(realm.reader().get(f"/api/v1/ledgers/?page_size={CARDS}").body)["results"]
    cards = iter([f"/houses/{it['slug']}/card.png" for it in houses])
    what = f"{CARDS} ask for a new card each"
    statuses = during(what, lambda: visitors.card(next(cards)), CARDS)
    report.add(f"{what}: those who got none", CARDS - statuses.count(200), most=0)


def _timed_in(realm):
    props, staff = json.loads((realm.folder / "props.json").read_text()), realm.reader("staff")
    players = [player_of(realm, it) for it in props["topics"]]
    turns = (play for play in players for _ in range(TURNS_A_BATTLE))
    gold = f"/api/v1/forces/{props['force']}/adjust/"
    who, page = realm.facts["readings"]["a live battle"]
    reader = realm.reader(who)
    return {
        "turn": lambda: next(turns)(),
        "change of gold": lambda: staff.post(gold, resource="gold", change=1, reason="Pay").seconds,
        "page": lambda: reader.get(page).seconds,
    }
