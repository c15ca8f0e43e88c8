"""Django's deployment checks, and the content security policy."""

import re

import pytest
from django.core.management import call_command
from django.test import Client

from tests.commands import warroom

STRICT = {
    "default-src": "'self'",
    "img-src": "'self' data:",
    "object-src": "'none'",
    "base-uri": "'none'",
    "form-action": "'self'",
    "frame-ancestors": "'none'",
}


@pytest.mark.slow
def test_the_deployment_checks_pass_on_a_new_https_site(tmp_path):
    done = warroom("check", "--deploy", folder=tmp_path, WARROOM_URL="https://war.example.org")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == "System check identified no issues (2 silenced).\n"


def test_the_schema_is_made_without_a_warning(db, tmp_path):
    call_command("spectacular", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/v1/ledgers/" in (tmp_path / "schema.yaml").read_text()


def test_every_kind_of_response_has_the_strict_policy(cast, browse, settings, monkeypatch):
    anyone, staff = browse(), browse(cast.staff)
    tag = anyone.get("/api/v1/ledgers/")["ETag"]
    answers = {
        "page": (200, anyone.get("/")),
        "sign-in": (200, anyone.get("/accounts/login/")),
        "static file": (200, anyone.get("/static/css/base.css")),
        "download": (200, staff.get("/sheets/houses.csv")),
        "health": (200, anyone.get("/healthz")),
        "JSON": (200, anyone.get("/api/v1/ledgers/")),
        "API docs": (200, anyone.get("/api/v1/docs/")),
        "added slash": (301, anyone.get("/verify")),
        "to sign in": (302, anyone.get("/sheets/import/")),
        "unchanged": (304, anyone.get("/api/v1/ledgers/", headers={"If-None-Match": tag})),
        "unknown host": (400, anyone.get("/", headers={"Host": "elsewhere.example"})),
        "bad token": (401, anyone.get("/api/v1/topics/", headers={"Authorization": "Bearer x"})),
        "refusal": (403, browse(cast.ned).get("/sheets/import/")),
        "expired form": (403, Client(enforce_csrf_checks=True).post("/verify/")),
        "no page": (404, anyone.get("/nowhere/")),
        "no route": (404, anyone.get("/api/v1/nowhere/")),
        "wrong method": (405, anyone.delete("/api/v1/ledgers/")),
        "too large": (413, anyone.post("/verify/", {"text": "a" * 3 * 2**20})),
    }
    settings.ACCOUNT_RATE_LIMITS = {"change_password": "1/m/user"}
    staff.post("/accounts/password/change/")
    answers["too often"] = (429, staff.post("/accounts/password/change/"))
    monkeypatch.setattr("battles.views.checking.VerifyForm", None)
    answers["fault"] = (500, Client(raise_request_exception=False).get("/verify/"))
    settings.SECURE_SSL_REDIRECT = True
    answers["to HTTPS"] = (301, Client().get("/"))

    for kind, (status, answer) in answers.items():
        rules = answer.get("Content-Security-Policy", "none at all").split("; ")
        policy = dict(rule.split(" ", 1) for rule in rules)
        assert (kind, answer.status_code, policy) == (kind, status, STRICT)
        if "html" in answer.get("Content-Type", ""):
            inline = re.findall(
                r"<style|<script(?![^>]* src=)|<[^>]* (?:style|on\w+)=", answer.text
            )
            assert (kind, inline) == (kind, [])
