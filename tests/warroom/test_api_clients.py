"""What a program that uses the API relies on."""

import re
import subprocess
import sys

import pytest

from tests.cast import Api, ledger
from tests.commands import ROOT, serving, succeed
from tests.markup import squeezed

DOCS = (ROOT / "docs/api.md").read_text()


@pytest.mark.slow
def test_the_client_in_the_docs_runs(tmp_path, demo_folder):
    (script := tmp_path / "client.py").write_text(re.search(r"```python\n(.*?)```", DOCS, re.S)[1])
    with serving("--demo", folder=demo_folder) as server:

        def run(*options):
            token = succeed("token", "stark", *options, folder=demo_folder).split()[-1]
            command = [sys.executable, script, server.url, token]
            return subprocess.run(command, capture_output=True, text=True, timeout=60)

        assert run("--read-only").stderr.startswith("read_only_token: ")
        done = run()
    assert done.returncode == 0, done.stderr
    assert done.stdout.endswith(re.search(r"```text\n(.*?)```", DOCS, re.S)[1])


@pytest.fixture
def read_only(cast, browse):
    page = browse(cast.staff).post("/account/", {"name": "sheet", "is_read_only": "on"}).text
    assert "read-only, made" in squeezed(page)
    return {"Authorization": "Bearer " + re.search(r'id="new-token">(\w+)', page)[1]}


@pytest.mark.slow
def test_a_read_only_token_is_refused_on_every_write_before_the_body(cast, read_only):
    api = Api()
    assert api.get("ledgers/", headers=read_only).status_code == 200
    answers = set()
    for path, methods in api.read("schema/")["paths"].items():
        if "post" in methods and methods["post"]["operationId"] != "scenario-odds":
            route = re.sub(r"\{\w+\}", "1", path.removeprefix("/api/v1/"))
            response = api.post(route, "{not json", headers=read_only)
            answers.add((response.status_code, response.json()["code"]))
    assert answers == {(403, "read_only_token")}


def test_a_read_only_token_may_ask_for_the_odds_of_a_scenario(read_only):
    scenario = {"kind": "breach", "siege_level": 2}
    assert Api().post("odds/", scenario, headers=read_only).status_code == 200


def test_a_key_is_one_members_own_and_a_refusal_does_not_use_it_up(cast):
    path, key = f"forces/{cast.garrison(cast.stark).pk}/move/", {"Idempotency-Key": "abc"}
    ned, order = Api(cast.ned), {"destination": cast.ford.pk, "men": 10}
    assert ned.post(path, order | {"men": 50_000}, headers=key).json()["code"] == "not_enough"
    assert ned.post(path, order, headers=key).status_code == 200
    assert Api(cast.tywin).post(path, order, headers=key).status_code == 403
    assert ledger(cast.stark)["castles"][0]["garrison"] == 39_990


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [("[" * 100_000, 400, "parse_error"), (" " * 3_000_000, 413, "too_large")],
    ids=["deep", "long"],
)
def test_an_outsize_body_gets_the_usual_error(cast, body, status, code):
    response = Api(cast.staff).post("topics/", body)
    assert (response.status_code, response.json()["code"]) == (status, code)
