"""Running a reader in a child process that is stopped if it takes much memory or CPU time."""

import multiprocessing
import os
import resource
import sys
from pathlib import Path

import pytest

from tests.commands import ROOT
from warroom.core.errors import Refusal

MEMORY = 256 * 2**20  # on top of what the process has when it starts
CPU_SECONDS = 10

needs_caps = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the caps")


def cap(memory, cpu_seconds):
    held = int(Path("/proc/self/statm").read_text().split()[0]) * os.sysconf("SC_PAGE_SIZE")
    resource.setrlimit(resource.RLIMIT_AS, (held + memory, held + memory))
    resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))


def outcome_of(read, given, cpu_seconds=CPU_SECONDS):
    """What `read(given)` returns, the message of its refusal, or what stopped it."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe(duplex=False)

    def child():
        cap(MEMORY, cpu_seconds)
        try:
            theirs.send(read(given))
        except Refusal as refusal:
            theirs.send(refusal.message)
        except MemoryError:
            theirs.send("Out of memory")

    process = context.Process(target=child)
    process.start()
    theirs.close()
    try:
        return ours.recv()
    except EOFError:
        return "Killed or crashed"
    finally:
        process.join()


# `warroom`, capped. Its threads each reserve address space, so the cap is on data alone.
CAPPED_WARROOM = [
    sys.executable,
    "-c",
    "import resource, runpy, sys\n"
    "resource.setrlimit(resource.RLIMIT_DATA, (600 * 2**20,) * 2)\n"
    "resource.setrlimit(resource.RLIMIT_CPU, (40, 40))\n"
    f"sys.path.insert(0, {str(ROOT)!r})\n"
    f"runpy.run_path({str(ROOT / 'manage.py')!r}, run_name='__main__')",
]
