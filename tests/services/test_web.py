"""The web containers: their first start, and their life with Redis and without it."""

import re
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, Request, build_opener

import pytest

from tests.services.processes import wait_for

pytestmark = pytest.mark.services

TOO_MANY = "Too many failed login attempts"


class Visitor:
    def __init__(self, web):
        self.url, self.opener = web.url, build_opener(HTTPCookieProcessor(CookieJar()))

    def read(self, path, body=None):
        # One name for every container, as behind a proxy: failed sign-ins are counted by host.
        request = Request(self.url + path, body, {"Host": "localhost"})
        with self.opener.open(request, timeout=30) as response:
            return response.read().decode()

    def submit(self, path, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.read(path))[1]
        return self.read(path, urlencode({"csrfmiddlewaretoken": token, **fields}).encode())

    def guess(self):
        return self.submit("/accounts/login/", login="ned", password="a wrong guess")


def test_a_first_start_migrates_once_and_prints_the_link(stack, empty_database_url):
    stack.env["DATABASE_URL"] = empty_database_url
    racers = [stack.start("prepare") for _ in range(3)]
    assert [racer.process.wait(120) for racer in racers] == [0, 0, 0]

    web, latest = stack.start("web", WEB_CONCURRENCY="2"), stack.start("prepare")
    assert latest.process.wait(60) == 0
    link = re.search(r"http://127.0.0.1:8000(/\S+)", latest.log)[1]
    visitor = Visitor(web.wait_until_healthy())
    assert "--ink" in visitor.read("/static/css/base.css")
    password = "winter is coming 9"
    assert "maester" in visitor.submit(
        link, username="maester", password1=password, password2=password
    )
    with pytest.raises(HTTPError, match="404"):
        visitor.read(link)

    later = stack.start("prepare")
    assert (later.process.wait(60), later.log) == (0, "The database is up to date.\n")
    web.kill()
    assert not web.is_healthy()


def test_rate_limits_are_shared_and_the_site_outlives_redis(stack, cast):
    webs = [stack.start("web"), stack.start("web")]
    first, second = (Visitor(web.wait_until_healthy()) for web in webs)
    for _ in range(5):
        assert TOO_MANY not in first.guess()
    assert TOO_MANY in second.guess()

    stack.redis.stop()
    assert webs[0].is_healthy()
    assert "Warroom" in first.read("/")
    assert "Winterfell" in first.read("/api/v1/ledgers/stark/")
    assert [TOO_MANY in first.guess() for _ in range(6)] == [False] * 5 + [True]

    def counts_in_redis():
        first.read("/api/v1/ledgers/")
        return stack.redis.client.keys("*throttle_anon*")

    stack.redis.start()
    wait_for(counts_in_redis, "the site to go back to Redis")
