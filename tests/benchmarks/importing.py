"""Writes during a long import, and during its preview."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from time import perf_counter
from urllib.parse import urlencode

from tests.benchmarks.growth import player_of
from tests.benchmarks.realms import in_ms, medians

ROWS = 2_000
TURNS_A_BATTLE = 88
CSRF = "b" * 32


def houses(step):
    """The second step changes every rating, yield and amount that the first gave."""
    head = "House,Region,Strength,Sea,Men,Ships,Castle,Siege Level,Food,Gold,Food Yield"
    rows = (
        f"Sheet House {it},Sheet Region {it % 20},{2 + step},{1 + step},{3_000 + it + step},"
        f"{20 + step},Sheet Keep {it},{3 + step},{800 + step},{500 + step},{10 + step}"
        for it in range(ROWS)
    )
    return "\n".join([head, *rows])


def places():
    rows = (f"Sheet Field {it},Sheet Region {it % 20},coast,ford" for it in range(ROWS))
    return "\n".join(["Place,Region,Terrain,Ground", *rows])


def roads():
    rows = (f"Sheet Field {it},Sheet Keep {it},{1 + it % 9},no" for it in range(ROWS))
    return "\n".join(["From,To,Days,By Sea", *rows])


SHEETS = {
    "new Houses": houses(0),
    "changed Houses": houses(1),
    "places": places(),
    "roads": roads(),
}


def send_form(realm, fields, expected):
    """As a browser with no script does."""
    cookie = f"{realm.facts['headers']['staff']['Cookie']}; csrftoken={CSRF}"
    headers = {"Cookie": cookie, "Content-Type": "application/x-www-form-urlencoded"}
    connection = HTTPConnection("127.0.0.1", realm.port, timeout=900)
    body = urlencode(fields | {"csrfmiddlewaretoken": CSRF})
    connection.request("POST", "/sheets/import/", body, headers)
    response = connection.getresponse()
    page = response.read().decode()
    if response.status != expected:
        raise RuntimeError(f"The import answered {response.status}: {page[-3000:]}")
    return page


def saving(preview):
    held = dict(re.findall(r'name="(held|seen|mapped_as)"\s+value="(\w+)"', preview))
    columns = re.findall(r'name="(Column \w+)".*?value="([^"]*)"\s+selected', preview, re.S)
    return held | dict(columns) | {"kind": held["mapped_as"], "reason": "Benchmark", "save": ""}


def writes(report, realm):
    """It adds 2,000 Houses to the realm, so it comes last."""
    props = json.loads(realm.run_module("tests.benchmarks.importing_props"))
    players = [player_of(realm, it) for it in props["topics"]]
    for play in players:
        play()  # fixes its tally, which a change of gold could otherwise redraw
    turns = (play for play in players for _ in range(TURNS_A_BATTLE))
    staff, gold = realm.reader("staff"), f"/api/v1/forces/{props['force']}/adjust/"
    timed = {
        "turn": lambda: next(turns)(),
        "change of gold": lambda: staff.post(gold, resource="gold", change=1, reason="Pay").seconds,
    }
    idle = medians(*timed.values())

    def during(what, fields, expected):
        began, times = perf_counter(), []
        with ThreadPoolExecutor(1) as pool:
            sending = pool.submit(send_form, realm, fields, expected)
            while not sending.done():
                times += [write() for write in timed.values()]
        took = f"{len(times)} writes in {perf_counter() - began:.1f} s"
        # Only one of the two meets the lock, and it could have been either.
        for name, usual in zip(timed, idle, strict=True):
            note = f"{in_ms(max(times), usual)}, {took}"
            report.add(f"{what}: worst write over a {name}", max(times) / usual, most=50, note=note)
        return sending.result()

    for name, cells in SHEETS.items():
        preview = during(f"Previewing {ROWS:,} {name}", {"cells": cells}, 200)
        during(f"Importing {ROWS:,} {name}", saving(preview), 302)
