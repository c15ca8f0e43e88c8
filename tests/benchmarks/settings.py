"""The site's own settings, with the baseline's route, and a note of peak memory at exit."""

import atexit
import re
from pathlib import Path

from warroom.settings import *  # noqa: F403
from warroom.settings import DATA_DIR

ROOT_URLCONF = "tests.benchmarks.baseline"


@atexit.register
def _note_peak_memory():
    """From Linux's own count. `getrusage` would include the process that started this one."""
    if (status := Path("/proc/self/status")).exists():
        (DATA_DIR / "peak-kb").write_text(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1])
