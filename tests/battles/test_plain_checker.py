import subprocess
import sys

from tests.commands import ROOT

WITHOUT_A_SITE = """
import sys
from pathlib import Path
from battles.proofs.verifier import verify
from battles.scenarios.files import read_scenario
from tests.releases.dumps import kept_proofs
proofs = kept_proofs(Path("tests/releases/0.1.0/demo.proofs.json.xz")).values()
print(len({it["format"] for it in proofs if verify(it)}))
print(read_scenario(Path("docs/examples/azgh-raban.json")).kind, "django" in sys.modules)
"""


def test_the_games_proofs_and_scenarios_are_found_with_no_site():
    command = [sys.executable, "-c", WITHOUT_A_SITE]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.split() == ["3", "azgh_raban", "False"], done.stderr
