"""Heavy reads wait in lanes, and are done in processes that never outlive the server."""

import asyncio
import os
import re
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from urllib.request import urlopen

import pytest

from battles.proofs.verifier import verify
from ledgers.services import secrecy
from ledgers.sheets import sending
from tests.battles.odds.test_sandbox import scenario
from tests.commands import WARROOM, environment
from tests.lanes import children_of, die_while_answering, full
from tests.ledgers.sheets.test_stored_text import rows_of
from warroom.core.errors import Refusal
from warroom.web.heavy import lanes
from warroom.web.heavy.delaying import delaying_redirects

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc")
EVERY_LANE = lanes.DOWNLOADS, lanes.CHECKS, lanes.ODDS, lanes.CARDS


@pytest.fixture
def every_download_is_long(monkeypatch, tmp_path):
    monkeypatch.setattr(sending, "MAX_ROWS_AT_ONCE", 0)
    monkeypatch.setattr(sending, "_BYTES_A_SEND", 10)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


def test_each_lane_has_a_place_whatever_the_others_take():
    with ExitStack() as stack:
        stack.enter_context(full(EVERY_LANE[0]))
        for lane in EVERY_LANE[1:]:
            stack.enter_context(lane.place())
            with pytest.raises(lanes.Busy):
                lane.run(int)
    assert [it.run(int) for it in EVERY_LANE] == [0] * 4


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_long_download_has_what_a_short_one_has_for_each_reader(cast, browse, request, suffix):
    topic = cast.battle().topic
    cast.play_out(cast.confirm(topic.engagements.get()))
    secrecy.hide_ledgers(every=False, houses=[cast.stark], **cast.by_staff)
    paths = ["/sheets/journal", "/sheets/armies", "/sheets/places", f"/topics/{topic.pk}/log"]

    def read():
        readers = browse(), browse(cast.ned)
        return [[rows_of(it.get(f"{at}.{suffix}"), suffix) for at in paths] for it in readers]

    visitors, holders = read()
    request.getfixturevalue("every_download_is_long")
    assert read() == [visitors, holders]
    assert len(visitors[0]) < len(holders[0])


def test_a_download_holds_its_place_until_it_is_sent(
    cast, browse, every_download_is_long, tmp_path
):
    unread = [browse().get("/sheets/journal.csv") for _ in range(2)]
    third = browse().get("/sheets/journal.xlsx?daily=1")
    assert (third.status_code, third["Retry-After"]) == (429, "30")
    assert 'href="/sheets/journal.xlsx?daily=1" rel="nofollow">Try again' in third.text
    assert len({it.getvalue() for it in unread}) == 1
    assert browse().get("/sheets/journal.xlsx").getvalue().startswith(b"PK")
    assert not any(tmp_path.iterdir())


def test_a_refused_download_leaves_no_file(
    cast, browse, every_download_is_long, tmp_path, monkeypatch
):
    monkeypatch.setattr("ledgers.sheets.exports.MAX_ENTRIES", 1)
    assert "A workbook holds 1 entries" in browse().get("/sheets/journal.xlsx").text
    assert not any(tmp_path.iterdir())


def test_a_short_download_never_waits(cast, browse):
    with full(*EVERY_LANE):
        assert b"Stark" in browse().get("/sheets/houses.csv").getvalue()


def test_the_sandbox_a_proof_and_a_preview_are_told_to_wait_and_keep_what_was_typed(cast, browse):
    sandbox = "/sandbox/?attacker-men=4321&defender-men=1234"
    with full(lanes.CHECKS):
        pages = [
            browse().get(sandbox, follow=True),
            browse().post("/verify/", {"text": "4321"}),
            browse(cast.staff).post("/rules/edit/", {"men_per_ship": 321, "preview": "true"}),
        ]
        api = browse().post("/api/v1/odds/", scenario(), content_type="application/json")
    for page in pages:
        assert "Try again in a few seconds" in page.text
        assert "321" in page.text
    assert {(it.status_code, it["Retry-After"]) for it in [*pages, api]} == {(429, "5")}
    assert api.json()["code"] == "odds_busy"


@pytest.mark.parametrize(
    ("status", "headers", "waits"),
    [(302, [(b"retry-after", b"2")], [2]), (302, [], []), (429, [(b"retry-after", b"30")], [])],
)
def test_only_a_redirect_that_asks_for_a_wait_is_delayed(monkeypatch, status, headers, waits):
    answer, happened = [{"status": status, "headers": headers}, {"body": b""}], []

    async def site(scope, receive, send):
        for message in answer:
            await send(message)

    async def note(what):
        happened.append(what)

    monkeypatch.setattr(asyncio, "sleep", note)
    with pytest.raises(StopIteration):  # as nothing in it really waits
        delaying_redirects(site)({}, None, note).send(None)
    assert happened == [*waits, *answer]


@on_linux
@pytest.mark.slow
@pytest.mark.parametrize("die", [partial(os._exit, 1), die_while_answering])
def test_a_lanes_process_gives_way_and_is_replaced_when_it_dies(settings, request, die):
    settings.HEAVY_READS_APART = True
    lane = lanes.Lane("Busy.", retry_after=1)
    request.addfinalizer(lane.process.stop)
    first = lane.run(os.getpid)
    assert os.getpriority(os.PRIO_PROCESS, first) == min(os.nice(0) + 10, 19)
    with pytest.raises(Refusal, match="It is not a proof") as refused:
        lane.run(partial(verify, {}))
    assert (refused.value.code, lane.run(os.getpid)) == ("not_a_proof", first)
    folder = Path(lane.run(tempfile.gettempdir))
    with pytest.raises(lanes.Busy, match="has stopped"):
        lane.run(die)
    assert lane.run(os.getpid) not in (first, os.getpid())
    assert not folder.exists()


@on_linux
@pytest.mark.slow
def test_a_server_has_no_child_until_it_needs_one_and_leaves_none_when_killed(
    demo_folder, tmp_path
):
    (temporary := tmp_path / "temporary").mkdir()
    command = [*WARROOM, "serve", "--port", "0", "--demo"]
    env = environment(demo_folder, TMPDIR=str(temporary))
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://[\d.:]+", server.stdout.readline())[0]
            assert urlopen(url).status == 200
            assert children_of(server.pid) == []
            assert urlopen(f"{url}/realm/card.png").read().startswith(b"\x89PNG")
            assert urlopen(f"{url}/sheets/journal.csv?daily=1").read().count(b"\n") > 100
            assert len(children_of(server.pid)) == 3  # two lanes, and multiprocessing's tracker
        finally:
            server.kill()
        server.stdout.read()  # which ends when the last child has
    assert not any(temporary.iterdir())
