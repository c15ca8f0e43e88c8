"""The site as it is reached through a proxy that names only the address that it calls."""

import re
import subprocess
import sys
from http.client import HTTPConnection

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from tests.commands import ROOT, WARROOM, environment, warroom
from tests.services.processes import free_port

SITE = "https://war.example.org"


@pytest.fixture
def proxied(cast, settings):
    settings.SITE_URL, settings.EMAIL_ENABLED = SITE, True
    return Client(headers={"Host": "127.0.0.1:8000"})


def test_a_reset_letter_links_to_the_public_address(cast, proxied, mailoutbox):
    EmailAddress.objects.create(user=cast.ned, email="ned@example.org", verified=True)
    proxied.post("/accounts/password/reset/", {"email": "ned@example.org"})
    [letter] = mailoutbox
    assert f"{SITE}/accounts/password/reset/key/" in letter.body
    assert "127.0.0.1" not in letter.subject + letter.body


def test_every_link_that_leaves_the_site_has_the_public_address(cast, proxied):
    topic = cast.battle().topic
    pages = ["/sheets/", "/sandbox/?attacker-men=9&defender-men=9", topic.get_absolute_url()]
    for page in (*pages, "/api/v1/ledgers/?page_size=1"):
        text = proxied.get(page, follow=True).text
        assert (page, SITE in text, "127.0.0.1" in text) == (page, True, False)


def test_a_form_still_works_at_the_machines_own_address(proxied):
    proxied.handler.enforce_csrf_checks = True
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', proxied.get("/verify/").text)[1]
    origin = {"Origin": "http://127.0.0.1:8000"}
    sent = proxied.post("/accounts/login/", {"csrfmiddlewaretoken": token}, headers=origin)
    assert sent.status_code == 200


REDIRECTS = """
import django
django.setup()
from django.core.management import call_command
from django.test import Client
call_command("migrate", verbosity=0)
client = Client(headers={"host": "127.0.0.1:8000"})
print(client.get("/houses/").url)
print(client.post("/accounts/discord/login/", headers={"X-Forwarded-Proto": "https"}).url)
"""


@pytest.mark.slow
@pytest.mark.usefixtures("migrated")
def test_the_redirects_to_https_and_from_discord_have_the_public_address(tmp_path):
    variables = environment(
        tmp_path,
        DJANGO_SETTINGS_MODULE="warroom.settings",
        WARROOM_URL=SITE,
        WARROOM_DISCORD_CLIENT_ID="1",
        WARROOM_DISCORD_SECRET="made-up",
    )
    said = subprocess.check_output([sys.executable, "-c", REDIRECTS], env=variables, cwd=ROOT)
    to_https, to_discord = said.decode().split()
    assert to_https == f"{SITE}/houses/"
    assert "redirect_uri=https%3A%2F%2Fwar.example.org%2Faccounts%2Fdiscord" in to_discord


@pytest.mark.slow
@pytest.mark.usefixtures("migrated")
def test_https_with_no_proxies_counted_does_not_redirect_for_ever(tmp_path):
    port = free_port()
    variables = environment(tmp_path, WARROOM_URL=SITE, WARROOM_PROXIES="0")
    command = [*WARROOM, "serve", "--port", str(port)]
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE) as server:
        try:
            server.stdout.readline()
            connection = HTTPConnection("127.0.0.1", port, timeout=30)
            connection.request("GET", "/", headers={"X-Forwarded-Proto": "https"})
            assert connection.getresponse().status == 200
            connection.close()
        finally:
            server.terminate()


def test_too_many_proxies_still_lets_members_in_and_tells_the_operator(cast, settings, caplog):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 3
    cast.ned.set_password("winter is coming")
    cast.ned.save()
    client = Client(headers={"X-Forwarded-For": "192.0.2.7"})
    client.post("/accounts/login/", {"login": "ned", "password": "winter is coming"})
    assert client.get("/account/").status_code == 200
    assert "WARROOM_PROXIES" in caplog.text


@pytest.mark.parametrize(
    ("name", "value"),
    [("WARROOM_PROXIES", "-1"), ("WARROOM_PROXIES", "two"), ("WARROOM_API_RATE", "5/min")],
)
def test_a_count_that_is_no_whole_number_is_refused_in_one_line(tmp_path, name, value):
    done = warroom("check", folder=tmp_path, **{name: value})
    assert done.stderr == f"{name} must be a whole number, 0 or more\n"
