"""Bodies and rates, as a browser or an API client meets them."""

import http.client
import json
from urllib.parse import urlencode, urlsplit

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from rest_framework.throttling import SimpleRateThrottle

from tests.cast import Api
from tests.commands import serving
from tests.limits.capped import CAPPED_WARROOM, needs_caps
from warroom.accounts.models import Member
from warroom.web.middleware import POLICY

MB = 2**20
TOO_LARGE = "A file may be 10 MB, and a form"


@needs_caps
@pytest.mark.slow
@pytest.mark.usefixtures("migrated")
def test_the_server_refuses_a_huge_body_in_the_sites_words_and_carries_on(tmp_path):
    def ask(method, path, body=None, **headers):
        connection = http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=60)
        try:
            connection.request(
                method, path, body, {k.replace("_", "-"): headers[k] for k in headers}
            )
            answer = connection.getresponse()
            is_plain_text = answer.headers.get_content_type() == "text/plain"
            assert is_plain_text or answer.headers["Content-Security-Policy"] == POLICY
            return answer.status, answer.read().decode(), answer.will_close
        finally:
            connection.close()

    with serving(folder=tmp_path, program=CAPPED_WARROOM, OPENBLAS_NUM_THREADS="1") as server:
        status, page, _ = ask("POST", "/verify/", bytes(12 * MB))
        assert (status, TOO_LARGE in page, "<html" in page) == (413, True, True)
        # The answer comes although no byte of the body does.
        status, page, closes = ask("POST", "/verify/", Content_Length=str(10**12))
        assert (status, TOO_LARGE in page, closes) == (413, True, True)
        status, text, _ = ask("POST", "/api/v1/odds/", Content_Length=str(10**12))
        assert (status, json.loads(text)["code"]) == (413, "too_large")
        # In chunks, it has no length to go by. This is the limit to the byte.
        chunks = b"%x\r\n" % (64 * MB) + bytes(32 * MB)
        status, page, closes = ask("POST", "/verify/", chunks, Transfer_Encoding="chunked")
        assert (status, TOO_LARGE in page, closes) == (413, True, True)
        # Only the map's picture may be larger, so the site hears that one out.
        assert ask("POST", "/api/v1/realm/picture/", bytes(40 * MB))[0] == 401
        assert ask("POST", "/api/v1/world/banner/", Content_Length=str(40 * MB))[0] == 413
        status, text, _ = ask("POST", "/api/v1/realm/picture/", Content_Length=str(62 * MB))
        assert (status, "A file may be 40 MB" in text) == (413, True)
        assert ask("POST", "/verify/", Content_Length="many")[0] == 400
        assert ask("GET", "/healthz")[:2] == (200, "ok\n")


def upload(size):
    return SimpleUploadedFile("proof.json", b" " * size)


@pytest.mark.parametrize(
    ("make", "status", "words"),
    [
        (lambda: {"file": upload(11 * MB)}, 413, TOO_LARGE),
        (lambda: {"file": upload(10 * MB)}, 400, "not valid JSON"),
        (lambda: {"text": "a" * 3 * MB}, 413, "body 2.5 MB"),
        (lambda: {"text": [""] * 2_001}, 400, "2,000 fields"),
        (lambda: {"file": [upload(1) for _ in range(6)]}, 400, "5 files"),
    ],
    ids=["file", "largest file", "text", "fields", "files"],
)
def test_a_form_past_a_limit_is_told_which(browse, make, status, words):
    page = browse().post("/verify/", make())
    assert (page.status_code, words in page.text) == (status, True)


@pytest.mark.slow
def test_an_api_body_is_bounded_once_the_caller_is_known(cast):
    path = f"topics/{cast.battle().topic_id}/posts/new/"
    ned, long = Api(cast.ned), {"body": "a" * 3 * MB}
    assert Api().post(path, long).status_code == 401
    answer = ned.post(path, long)
    assert (answer.status_code, "2.5 MB" in answer.json()["message"]) == (413, True)
    for text in ("[" * 33 + "]" * 33, "[" * MB):
        answer = ned.post(path, text).json()
        assert (answer["code"], "32 levels" in answer["message"]) == ("parse_error", True)
    hidden = ("[" * MB).encode("utf-16")
    answer = ned.client.generic(
        "POST", f"/api/v1/{path}", hidden, "application/json; charset=utf-16"
    )
    assert answer.json()["code"] == "parse_error"
    assert "at most 20000" in ned.post(path, {"body": "a" * 20_001}).json()["errors"]["body"][0]
    assert ned.do(path, body='"[' * 10_000)["id"]


@pytest.fixture
def one_minute(db):
    with time_machine.travel(1_800_000_000, tick=False):
        yield


def submit(path, **fields):
    return Client().post(path, urlencode(fields), "application/x-www-form-urlencoded")


@pytest.mark.slow
def test_a_lan_party_signs_up_and_in_from_one_address(one_minute):
    words = "winter is late"

    def sign_up(number):
        return submit(
            "/accounts/signup/", username=f"guest{number}", password1=words, password2=words
        )

    def sign_in(number):
        return submit("/accounts/login/", login=f"guest{number % 60}", password=words)

    assert {sign_up(it).status_code for it in range(60)} == {302}
    page = sign_up(60)
    assert (page.status_code, "60 sign-ups a minute" in page.text) == (429, True)
    assert Member.objects.count() == 60
    assert {sign_in(it).status_code for it in range(120)} == {302}
    page = sign_in(0)
    assert (page.status_code, "120 sign-ins a minute" in page.text) == (429, True)


def test_five_wrong_passwords_lock_one_name_and_no_other(one_minute):
    for name in ("ned", "cat"):
        Member.objects.create_user(name, password="right")
    for _ in range(5):
        submit("/accounts/login/", login="ned", password="wrong")
    assert "Too many failed" in submit("/accounts/login/", login="ned", password="right").text
    assert submit("/accounts/login/", login="cat", password="right").status_code == 302


def test_an_api_caller_is_told_its_rate(one_minute, monkeypatch):
    monkeypatch.setattr(SimpleRateThrottle, "THROTTLE_RATES", {"anon": "2/min", "user": "3/min"})
    for api, rate in [(Api(), 2), (Api(Member.objects.create_user("ned")), 3)]:
        *allowed, last = (api.get("topics/") for _ in range(rate + 1))
        assert [it.status_code for it in (*allowed, last)] == [200] * rate + [429]
        assert f"The limit is {rate} calls a minute." in last.json()["message"]
        assert (last.json()["code"], int(last["Retry-After"]) > 0) == ("throttled", True)
