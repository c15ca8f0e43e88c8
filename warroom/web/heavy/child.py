"""What runs in a lane's process."""

import ctypes
import gc
import os
import shutil
import signal
import sys
import tempfile
from collections.abc import Callable
from multiprocessing import parent_process
from threading import Thread
from typing import TypeVar

import django
from django.db import connections

Result = TypeVar("Result")

NICENESS = 10
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000


def prepare(folder: str) -> None:
    """Its temporary files go in `folder`."""
    _give_way()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a terminal sends Ctrl-C to the server too
    tempfile.tempdir = folder
    Thread(target=_end_with_the_server, args=[folder], daemon=True).start()
    gc.set_threshold(20_000)  # as for a command, since it has as much to import
    django.setup()


def do(work: Callable[[], Result]) -> Result:
    try:
        return work()
    finally:
        connections.close_all()


def _give_way() -> None:
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)


def _end_with_the_server(folder: str) -> None:
    """One that is killed tells nobody, and an executor's process would wait for it for ever."""
    server = parent_process()
    assert server
    server.join()
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)
