import json
import re
import subprocess
import sys
from urllib.request import Request, urlopen

import pytest

from tests.commands import ROOT, serving, warroom


def fetch(url, **headers):
    with urlopen(Request(url, headers=headers), timeout=20) as response:
        return response.read().decode()


@pytest.mark.slow
def test_the_demo_is_served_and_its_folder_can_then_be_served_for_real(tmp_path):
    with serving("--demo", folder=tmp_path) as server:
        assert fetch(f"{server.url}/healthz") == "ok\n"
        assert "/demo/staff/" in fetch(server.url)
        token = warroom("token", "stark", folder=tmp_path).stdout.splitlines()[-1]
        ledger = fetch(f"{server.url}/api/v1/ledgers/arryn/", Authorization=f"Bearer {token}")
        assert json.loads(ledger)["strength"] == 5
        events = {"Accept": "text/event-stream"}
        poll = re.search(r"/tavern/tables/1/live/[^\"]*", fetch(f"{server.url}/tavern/tables/1/"))
        stream = urlopen(Request(server.url + poll[0], headers=events), timeout=20)
    with stream:  # a server that stops says so to those who follow it
        assert re.findall("event: (.*)", stream.read().decode())[-1] == "end"
    with serving(folder=tmp_path) as server:
        assert "/demo/staff/" not in fetch(server.url)
        assert "Make the account" in fetch(re.search(r"\S+/setup/\S+", server.announcement)[0])


@pytest.mark.slow
def test_bad_input_to_a_command_is_one_line(tmp_path):
    done = warroom("token", "nobody", folder=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "There is no member 'nobody'" in done.stderr
    done = warroom("serve", folder=tmp_path, WARROOM_URL="war.example.org")
    assert done.stderr == "WARROOM_URL must look like https://war.example.org\n"


@pytest.mark.installed
def test_the_wheel_serves_the_demo_from_any_folder(tmp_path):
    def run(*command):
        subprocess.run(command, check=True, cwd=ROOT)

    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path)
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    pip = tmp_path / "venv/bin/pip"
    run(pip, "install", "-qq", "--no-compile", "--require-hashes", "-r", "requirements/run.txt")
    run(pip, "install", "-qq", "--no-index", *tmp_path.glob("*.whl"))
    program = [tmp_path / "venv/bin/warroom"]
    with serving("--demo", folder=tmp_path / "data", program=program, cwd=tmp_path) as server:
        assert "The burning of the Kingswood" in fetch(server.url)
        assert "--ink" in fetch(f"{server.url}/static/css/base.css")
        with urlopen(f"{server.url}/static/fonts/serif/SourceSerifPro-Bold.ttf") as font:
            assert font.headers["Content-Type"] == "font/ttf"
        assert "swagger-ui" in fetch(f"{server.url}/api/v1/docs/")
