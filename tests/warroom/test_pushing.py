"""The ASGI server, in a thread of this process: pushed news, and senders who are slow."""

import json
import re
import socket
from contextlib import closing
from html import unescape
from http.client import HTTPConnection
from threading import Thread

import pytest
from django.core.wsgi import get_wsgi_application

from battles.services import turns
from battles.services.secrecy import hide_topic
from tests.streams import ASKS_FOR_EVENTS, Events
from tests.warroom.test_full_disk import needs_dev_full, on_a_full_disk
from warroom.web import intake, lookout, pushing, server
from warroom.world import disk

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


@pytest.fixture
def port(monkeypatch):
    monkeypatch.setattr(lookout, "EVERY_SECONDS", 0.02)
    listeners = server.listen("127.0.0.1", 0)
    site = server.with_pushed_news(get_wsgi_application())
    running = server.server_for(site)
    running.config.lifespan = "off"  # only the main thread gets signals
    thread = Thread(target=running.run, args=[listeners])
    thread.start()
    yield listeners[0].getsockname()[1]
    site.end_streams()
    running.should_exit = True
    thread.join()


def ask(port, address, method="GET", body=None, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request(method, address, body, {"Connection": "close"} | headers)
    return connection.getresponse()


def events_at(port, address, cookie=""):
    with closing(ask(port, address, Cookie=cookie, **ASKS_FOR_EVENTS)) as answer:
        events = Events()
        while piece := answer.read1():
            yield from events.feed(piece)


@pytest.fixture
def follow(port, browse):
    """Opens a page as a member, and gives the events that come after the greeting."""

    def following(member, subject):
        client = browse(member)
        page = client.get(subject.get_absolute_url()).text
        address = unescape(re.search(r'hx-get="([^"]*/live/[^"]*)"', page)[1])
        cookie = member and f"sessionid={client.cookies['sessionid'].value}"
        events = events_at(port, address, cookie or "")
        assert next(events)[:2] == ("alive", address)
        return events

    return following


def test_onlookers_are_sent_each_turn_and_a_captain_is_told_to_poll(cast, follow):
    battle = cast.confirm(cast.battle())
    turns.play_turns(actor=cast.staff, battle=battle, turn=1)
    member, visitor, captain = (follow(it, battle) for it in (cast.reader, None, cast.ned))
    for turn in (2, 3):
        turns.play_turns(actor=cast.staff, battle=battle, turn=turn)
        news = next(member)
        assert news == next(visitor)
        assert re.findall(r'id="turn-(\d+)"', news.html) == [str(turn)]
        assert f"After turn {turn}" in " ".join(news.html.split())
        assert f'hx-get="{news.then}"' in unescape(news.html)
    assert list(captain) == [("poll", "", "")]


def test_before_the_dice_only_a_visitor_is_sent_the_drawing(cast, follow):
    battle = cast.battle()
    visitor, member = (follow(it, battle) for it in (None, cast.reader))
    cast.confirm(battle)
    assert (next(visitor).name, next(member).name) == ("news", "poll")


def test_a_stream_ends_when_its_topic_is_hidden_as_if_there_were_none(cast, follow, port):
    battle = cast.confirm(cast.battle())
    reader = follow(cast.reader, battle)
    hide_topic(actor=cast.staff, topic=battle.topic, is_hidden=True, reason="A surprise")
    assert list(reader) == [("end", "", "")]
    for pk in (battle.topic_id, battle.topic_id + 1, 10**30):
        events = events_at(port, f"/topics/{pk}/live/?revision=0&onlooker")
        assert [it.name for it in events] == ["alive", "end"]


def test_a_quiet_stream_has_signs_of_life_and_one_past_the_limit_is_a_poll(cast, port, monkeypatch):
    monkeypatch.setattr(pushing, "_QUIET_SECONDS", 0.05)
    monkeypatch.setattr(pushing, "MAX_STREAMS", 1)
    topic = cast.battle().topic
    topic.refresh_from_db()
    address = f"/topics/{topic.pk}/live/?revision={topic.revision}"
    with closing(ask(port, address, Accept="text/event-stream")) as plain:
        assert [plain.readline() for _ in range(12)][::4] == [b"event: alive\n"] * 3
        assert ask(port, address, **ASKS_FOR_EVENTS).status == 204


def test_senders_who_stall_hold_no_thread_and_are_let_go(port, monkeypatch):
    def stalled():
        sender = socket.create_connection(("127.0.0.1", port), timeout=60)
        sender.sendall(b"POST /verify/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nte")
        return sender

    senders = [stalled() for _ in range(server.THREADS + 1)]
    assert ask(port, "/healthz").read() == b"ok\n"
    monkeypatch.setattr(intake, "MAX_SILENT_SECONDS", 0.01)
    for sender in senders:
        with sender:
            sender.sendall(b"x")
            assert sender.recv(12) == b"HTTP/1.1 408"


@needs_dev_full
def test_a_body_that_a_full_disk_cannot_hold(port, monkeypatch):
    monkeypatch.setattr(intake, "SpooledTemporaryFile", on_a_full_disk)
    monkeypatch.setattr(disk, "TRUSTED_SECONDS", 0)
    form = {"Content-Type": "multipart/form-data; boundary=x"}
    page = ask(port, "/verify/", "POST", b"a" * 1_000_000, **form)
    assert (page.status, b"The disk is full" in page.read()) == (507, True)
    answer = ask(port, "/api/v1/odds/", "POST", b"{}", **{"Content-Type": "application/json"})
    assert (answer.status, json.load(answer)["code"]) == (507, "disk_full")


def test_a_body_in_chunks_reaches_the_site_whole(port):
    pieces = iter([b'{"ki', b'nd": "pic', b'nic"}'])
    answer = ask(port, "/api/v1/odds/", "POST", pieces, **{"Content-Type": "application/json"})
    assert "picnic" in json.load(answer)["message"]


def test_a_header_with_underscores_cannot_pass_for_a_proxys(port, settings):
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    for name, scheme in (("X-Forwarded-Proto", "https:"), ("X_Forwarded_Proto", "http:")):
        assert (
            f'href="{scheme}//127'
            in ask(port, "/chronicle/feed.atom", **{name: "https"}).read().decode()
        )
