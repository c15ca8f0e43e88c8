"""The provider is installed as the settings load, so it is tried in a process of its own."""

import os
import subprocess
import sys

import pytest

from tests.commands import ROOT

# Discord's two answers are mocked, so no request leaves the process.
SIGN_IN = """
from unittest.mock import patch
from urllib.parse import parse_qs, urlsplit
import django
django.setup()
from django.core.management import call_command
from django.test import Client
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter as Adapter
call_command("migrate", verbosity=0)
client = Client(headers={"host": "localhost"})
assert "/accounts/discord/login/" in client.get("/accounts/login/").text
policy = client.get("/accounts/discord/login/")["Content-Security-Policy"]
assert "form-action 'self' https://discord.com;" in policy
assert "discord" not in client.get("/")["Content-Security-Policy"]
away = urlsplit(client.post("/accounts/discord/login/").url)
assert away.netloc == "discord.com"
profile = {"id": "7", "username": "ned", "discriminator": "0"}
def complete(self, request, *args, **options):
    return self.get_provider().sociallogin_from_response(request, profile)
with (
    patch.object(Adapter, "get_access_token_data", return_value={"access_token": "x"}),
    patch.object(Adapter, "complete_login", complete),
):
    back = {"code": "1", "state": parse_qs(away.query)["state"][0]}
    signup = client.get("/accounts/discord/login/callback/", back).url
assert 'value="ned"' in client.get(signup).text
client.post(signup, {"username": "eddard"})
assert "eddard" in client.get("/account/").text
"""


@pytest.mark.slow
@pytest.mark.usefixtures("migrated")
def test_a_newcomer_signs_in_with_discord_and_chooses_a_name(tmp_path):
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "warroom.settings",
        "WARROOM_DATA_DIR": str(tmp_path),
        "DATABASE_URL": "",
        "WARROOM_DISCORD_CLIENT_ID": "1",
        "WARROOM_DISCORD_SECRET": "made-up",
    }
    subprocess.run([sys.executable, "-c", SIGN_IN], env=environment, cwd=ROOT, check=True)


def test_it_is_off_until_the_operator_sets_it_up(browse):
    page = browse().get("/accounts/login/")
    assert "discord" not in (page.text + page["Content-Security-Policy"]).lower()
