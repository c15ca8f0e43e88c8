"""Every error is a page of our own, or JSON in the API's one shape."""

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test import Client

from warroom.world.models import World


@pytest.fixture
def client():
    return Client(raise_request_exception=False)


def assert_page(response, status, heading):
    text = response.content.decode()
    assert response.status_code == status
    assert f"<h1>{heading}</h1>" in text
    assert "Back to the war table" in text
    assert "default-src 'self'" in response["Content-Security-Policy"]


def assert_json(response, status, code):
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert response.json().keys() == {"code", "message", "errors"}


def raising(error):
    def broken(*args, **keywords):
        raise error

    return broken


def test_a_name_that_the_site_does_not_know(client):
    elsewhere = {"host": "elsewhere.example"}
    assert_page(client.get("/", headers=elsewhere), 400, "That request was not understood")
    assert_json(client.get("/api/v1/ledgers/", headers=elsewhere), 400, "bad_request")


def test_a_players_look_at_the_staff_desk(cast, browse):
    assert_page(browse(cast.ned).get("/staff/"), 403, "That cannot be done")


def test_a_refusal_from_django_or_a_library(db, client, monkeypatch):
    monkeypatch.setattr(World, "load", raising(PermissionDenied()))
    assert_page(client.get("/"), 403, "This door is barred")


def test_a_form_without_its_token(db):
    response = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert_page(response, 403, "This form has expired")


def test_no_such_address(db, client):
    assert_page(client.get("/nowhere/"), 404, "Not on any map")
    assert_page(client.get("/topics/999/"), 404, "Not on any map")
    assert_json(client.get("/api/v1/nowhere/"), 404, "not_found")


def test_a_wrong_method(db, client):
    response = client.get("/notices/mail/")
    assert_page(response, 405, "This address does not work that way")
    assert (response["Allow"], int(response["Content-Length"])) == ("POST", len(response.content))
    assert_json(client.delete("/api/v1/ledgers/"), 405, "method_not_allowed")


@pytest.mark.slow
def test_too_many_tries(db, client):
    tries = (client.post("/accounts/login/") for _ in range(500))
    assert_page(next(it for it in tries if it.status_code != 200), 429, "Too many tries")


def test_a_fault_of_our_own_tells_nothing_of_it(db, client):
    with connection.execute_wrapper(raising(KeyError("a private detail"))):
        page, answer = client.get("/"), client.get("/api/v1/ledgers/")
    assert_page(page, 500, "Something broke")
    assert_json(answer, 500, "server_error")
    assert b"private" not in page.content + answer.content


def test_a_database_that_is_down_and_comes_back(transactional_db, cast, client, monkeypatch):
    client.force_login(cast.ned)
    with monkeypatch.context() as patch:
        connection.close()
        patch.setitem(connection.settings_dict, "NAME", "/no/such/database")
        for response in (client.get("/"), client.get("/nowhere/"), client.post("/houses/new/")):
            assert_page(response, 503, "The ledgers are out of reach")
            assert response["Retry-After"] == "60"
        assert_json(client.get("/api/v1/ledgers/"), 503, "unavailable")
    assert client.get("/account/").status_code == 200
