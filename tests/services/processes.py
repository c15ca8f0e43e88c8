"""Starting, awaiting and ending real processes."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=60, every=0.1):
    deadline = time.monotonic() + seconds
    while not (answer := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}")
        time.sleep(every)
    return answer


def exit_on_signals():
    """So that an interrupted run still clears its servers away."""
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda number, _: sys.exit(128 + number))


class Process(subprocess.Popen):
    """Has a process group of its own, so that its children end with it, as in a container."""

    def __init__(self, command, *, stop_with=signal.SIGKILL, **options):
        super().__init__(command, start_new_session=True, **options)
        self.stop_with = stop_with

    def stop(self):
        for number in (self.stop_with, signal.SIGKILL):
            if self.poll() is None:
                os.killpg(self.pid, number)
                with suppress(subprocess.TimeoutExpired):
                    self.wait(20)

    def __exit__(self, *error):
        self.stop()
        super().__exit__(*error)
