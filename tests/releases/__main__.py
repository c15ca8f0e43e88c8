"""`python -m tests.releases` keeps this version's demo, proofs, schema and offered names."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from tests.commands import ROOT, environment, serving, succeed
from tests.releases import dumps

version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
release = Path(__file__).parent / version
if release.exists():
    sys.exit(f"{version} is already kept. Raise the version in pyproject.toml first.")
release.mkdir()
with TemporaryDirectory() as folder, serving("--demo", folder=folder) as site:
    succeed("backup", release / "demo.backup", folder=folder)
    dumps.dump(Path(folder), release / "demo.sql.xz")
    dumps.keep_proofs(Path(folder), release / "demo.proofs.json.xz")
    with urlopen(f"{site.url}/api/v1/schema/") as response:
        schema = json.dumps(json.load(response), separators=(",", ":"))
    (release / "schema.json").write_text(f"{schema}\n")
    listing = [sys.executable, "-m", "tests.releases.offers"]
    offers = subprocess.check_output(listing, cwd=ROOT, env=environment(folder))
    (release / "offers.json").write_bytes(offers)
