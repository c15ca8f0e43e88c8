"""A file that appears whole or not at all, and that only its owner can read."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

_OPEN_FILES = Path("/proc/self/fd")


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """On Linux it has no name until it is whole, so not even SIGKILL leaves a part behind."""
    draft = path.with_name(f".warroom-backup-{secrets.token_hex(4)}")
    nameless = _open_nameless(path.parent)
    try:
        if nameless is None:
            draft.touch(mode=0o600, exist_ok=False)
        with draft.open("wb") if nameless is None else os.fdopen(nameless, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            if nameless is not None:
                # Python follows the link only if it is also given a folder's descriptor.
                os.link(_OPEN_FILES / str(nameless), draft, src_dir_fd=nameless)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _open_nameless(folder: Path) -> int | None:
    flag = getattr(os, "O_TMPFILE", None)
    try:
        return os.open(folder, flag | os.O_WRONLY, 0o600) if flag and _OPEN_FILES.is_dir() else None
    except OSError:  # not every file system can
        return None
