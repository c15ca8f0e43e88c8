"""Running a program with a terminal for its stderr."""

import os
import subprocess
from contextlib import suppress

import pytest


def on_a_terminal(arguments, **options):
    """Returns what the program wrote to stdout, which is a pipe, and what the terminal got."""
    termios = pytest.importorskip("termios", reason="Windows has no pty")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    shown = b""
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, stderr=theirs, text=True, **options
    ) as process:
        os.close(theirs)
        with suppress(OSError):  # which is how Linux says that the other end has closed
            while part := os.read(ours, 4096):
                shown += part
        output = process.stdout.read()
    os.close(ours)
    assert process.returncode == 0, shown.decode()
    return output, shown.decode()
