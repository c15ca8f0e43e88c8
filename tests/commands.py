"""Running the real command line, and a real server."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
WARROOM = [sys.executable, str(ROOT / "manage.py")]


def environment(folder, **more):
    ours = ("WARROOM_", "DJANGO_", "DATABASE_URL", "CELERY_", "REDIS_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # or each command compiles the whole site
    return inherited | {"WARROOM_DATA_DIR": str(folder), **more}


def warroom(*args, folder, **env):
    command = [*WARROOM, *map(str, args)]
    return subprocess.run(
        command, env=environment(folder, **env), capture_output=True, text=True, timeout=120
    )


@dataclass
class Server:
    url: str
    announcement: str


@contextmanager
def serving(*args, folder, program=WARROOM, cwd=None, lines=2, **env):
    command = [*program, "serve", "--port", "0", *args]
    with subprocess.Popen(
        command, env=environment(folder, **env), cwd=cwd, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            said = "".join(process.stdout.readline() for _ in range(lines))
            yield Server(re.search(r"http://[\d.:]+", said)[0], said)
        finally:
            process.terminate()


def succeed(*args, folder, **env):
    done = warroom(*args, folder=folder, **env)
    assert done.returncode == 0, done.stderr
    return done.stdout
