"""schemathesis against a demo server of the test's own: no 500, and nothing outside the schema."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.commands import serving, warroom

pytestmark = pytest.mark.fuzz

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)
# Made-up ids would find nothing, and leave most of each route untried.
CONFIG = """
[dictionaries.ids]
values = [1, 2, 3, 4, 5, 6, 7]
[dictionaries.houses]
values = ["stark", "lannister", "tully"]
[generation.dictionaries]
integer = { dictionary = "ids", probability = 0.6 }
[parameters]
"body.reason" = "For the test"
"path.id" = { dictionary = "ids", probability = 0.9 }
"path.topic" = { dictionary = "ids", probability = 0.9 }
"path.number" = 1
"path.slug" = { dictionary = "houses", probability = 0.9 }
"""


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    unlimited = {"WARROOM_API_RATE": "1000000"}
    with serving("--demo", folder=folder, **unlimited) as server:
        yield server.url, warroom("token", "staff", folder=folder).stdout.split()[-1]


@pytest.mark.parametrize("role", ["visitor", "staff"])
def test_every_answer_fits_the_schema(demo, role, tmp_path):
    url, token = demo
    (tmp_path / "schemathesis.toml").write_text(CONFIG)
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{url}/api/v1/schema/"]
    command += ["--checks", CHECKS, "--mode", "all", "--phases", "fuzzing", "--no-shrink"]
    command += ["--warnings", "off", "--continue-on-failure"]
    command += ["--max-examples", os.environ.get("WARROOM_FUZZ_EXAMPLES", "3")]
    command += ["--seed", os.environ.get("WARROOM_FUZZ_SEED", "1"), "--generation-database", "none"]
    command += ["--suppress-health-check", "all", "--max-redirects", "0"]
    if role == "staff":
        command += ["--header", f"Authorization: Bearer {token}"]
    assert subprocess.run(command, cwd=tmp_path).returncode == 0
