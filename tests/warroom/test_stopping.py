"""A server that is told to stop ends its slow answers in good order."""

import time
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from itertools import repeat
from threading import Thread

import pytest
from a2wsgi import WSGIMiddleware

from tests.services.processes import wait_for
from warroom.web import server
from warroom.web.heavy import lanes


def begin_and_never_end(sign):
    sign.touch()
    time.sleep(600)


def slow_site(sign, environ, start_response):
    if environ["PATH_INFO"] == "/being-sent":
        start_response("200 OK", [])
        return repeat(bytes(2**16), 2_000)
    try:
        lanes.DOWNLOADS.run(partial(begin_and_never_end, sign))
    except lanes.Busy as refusal:
        start_response(f"{refusal.status} Refused", [])
        return [refusal.message.encode()]


@pytest.mark.slow
def test_slow_downloads_end_with_no_traceback(settings, monkeypatch, caplog, tmp_path):
    settings.HEAVY_READS_APART = True
    for name, seconds in {"_END_WORK_AFTER": 0, "_HANG_UP_AFTER": 5, "_CANCEL_AFTER": 50}.items():
        monkeypatch.setattr(server, name, seconds)  # with room for a busy machine
    listeners, sign = server.listen("127.0.0.1", 0), tmp_path / "begun"
    running = server.server_for(WSGIMiddleware(partial(slow_site, sign)))
    (thread := Thread(target=running.run, args=[listeners], daemon=True)).start()
    connect = partial(HTTPConnection, *listeners[0].getsockname(), timeout=60)
    with closing(connect()) as waiting, closing(connect()) as reading:
        waiting.request("GET", "/being-made")
        reading.request("GET", "/being-sent")
        assert reading.getresponse().status == 200
        wait_for(sign.exists, "the lane to begin")
        running.should_exit = True
        thread.join(60)
        answer = waiting.getresponse()
        assert (answer.status, b"Try again" in answer.read()) == (503, True)
    lanes.DOWNLOADS.process.stop()
    assert (thread.is_alive(), caplog.messages) == (False, [])
