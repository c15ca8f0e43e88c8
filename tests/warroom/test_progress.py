import os
import subprocess
import sys

import pytest

from tests.commands import WARROOM, environment
from tests.ledgers.azgaar.exports import as_file, minimal
from tests.terminal import on_a_terminal

COUNTING = [
    sys.executable,
    "-c",
    "import sys; from warroom.core.progress import with_progress;"
    "print(sum(with_progress(range(1200), 'Adding')), 'tqdm' in sys.modules)",
]


def test_a_terminal_gets_a_bar_that_is_wiped_at_the_end():
    output, shown = on_a_terminal(COUNTING, env={**os.environ, "TQDM_MININTERVAL": "0"})
    assert output == "719400 True\n"
    assert "Adding:  50%" in shown
    assert "1,200/1,200" in shown
    assert shown.split("\r")[-2].isspace()


def test_a_pipe_gets_no_bar_and_does_not_load_the_library():
    done = subprocess.run(COUNTING, capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("719400 False\n", "")


@pytest.mark.slow
@pytest.mark.sqlite_only
def test_each_long_command_shows_its_progress(migrated, tmp_path):
    (sheet := tmp_path / "sheet.csv").write_text("House,Men\nReed,5\nUmber,6")
    (export := tmp_path / "map.json").write_bytes(as_file(minimal()))
    for folder, arguments, bar, last_line in (
        (tmp_path, ["import_map", export], "Placing towns:   0%", "New: "),
        (tmp_path, ["import_ledger", sheet], "Checking rows:   0%", "changes saved."),
        (tmp_path, ["backup", tmp_path / "backup"], "Saving rows:   0%", "Keep it private"),
        (tmp_path / "new", ["restore", tmp_path / "backup"], "Restoring (kB):   0%", "Restored"),
        (tmp_path / "new", ["audit"], "Auditing:   0%", "no fault"),
    ):
        output, shown = on_a_terminal([*WARROOM, *arguments], env=environment(folder))
        assert bar in shown
        assert last_line in output.splitlines()[-1]
        assert "%" not in output
