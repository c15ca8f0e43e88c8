"""openapi-python-client, with its default settings, against the schema that the site serves."""

import json
import os
import subprocess
import sys
from pathlib import Path
from zoneinfo import available_timezones

import pytest

from tests.commands import serving, succeed
from tests.pictures import drawn
from tests.warroom.test_serve import fetch

PROGRAM = """
import json, sys
from realm import AuthenticatedClient
from realm.api.ledgers import ledgers_list
from realm.api.world import name_world, upload_banner
from realm.models import NameWorldBody, SetClockBodyTimeZone, UploadBannerBody
from realm.types import File

client = AuthenticatedClient(base_url=sys.argv[1], token=sys.argv[2])
ledgers = ledgers_list.sync(client=client).results
done = name_world.sync(client=client, body=NameWorldBody(name="Essos"))
banner = UploadBannerBody(picture=File(open("banner.png", "rb"), "banner.png"))
assert upload_banner.sync(client=client, body=banner).message == "The banner is up."
zones = [zone.value for zone in SetClockBodyTimeZone]
print(json.dumps([[it.to_dict() for it in ledgers], done.message, zones]))
"""


@pytest.mark.client
def test_a_generated_client_pulls_the_ledgers_and_writes(tmp_path, demo_folder):
    def run(*command):
        # The generator tidies its output with ruff, which it looks for on the path.
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        done = subprocess.run(
            [sys.executable, *command],
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    (tmp_path / "banner.png").write_bytes(drawn())
    token = succeed("token", "staff", folder=demo_folder).split()[-1]
    with serving("--demo", folder=demo_folder) as server:
        api = f"{server.url}/api/v1"
        options = ["--meta", "none", "--output-path", "realm", "--fail-on-warning"]
        run("-m", "openapi_python_client", "generate", "--url", f"{api}/schema/", *options)
        ledgers, message, zones = json.loads(run("-c", PROGRAM, server.url, token))
        plain = json.loads(fetch(f"{api}/ledgers/", Authorization=f"Bearer {token}"))["results"]
    figures = [[(it["slug"], it["men"], it["inventory"]) for it in got] for got in (ledgers, plain)]
    assert figures[0] == figures[1] != []
    assert message == "The name is saved."
    assert sorted(zones) == sorted(available_timezones())
