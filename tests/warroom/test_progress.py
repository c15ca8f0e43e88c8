import os
import subprocess
import sys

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
