"""The lanes of heavy reads, and their processes."""

import os
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path

from warroom.web.heavy.lanes import Busy


@contextmanager
def full(*lanes):
    """As if requests were waiting in every place that each may take."""
    with ExitStack() as stack:
        for lane in lanes:
            with suppress(Busy):
                while True:
                    stack.enter_context(lane.place())
        yield


def die_while_answering():
    def send_half(connection, data):
        os.write(connection.fileno(), data[: len(data) // 2])
        os._exit(1)

    Connection._send = send_half


def children_of(pid):
    """On Linux."""
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # it has just ended
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                found.append(int(stat.parent.name))
    return found
