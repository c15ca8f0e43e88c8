"""The folder that holds the SQLite file and the generated secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def open_data_dir(chosen: str, *, demo: bool) -> Path:
    default = user_data_path("warroom-demo" if demo else "warroom", appauthor=False)
    folder = Path(chosen).expanduser().resolve() if chosen else default
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        message = f"Cannot use {folder} as the data folder (WARROOM_DATA_DIR): {error.strerror}."
        raise ImproperlyConfigured(message) from None
    return folder


def stored_secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    try:
        if not path.exists():
            _create_secret_key(path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep a key in {path}: {error.strerror}.") from None


def _create_secret_key(path: Path) -> None:
    # Linking a finished file means that processes starting together agree on one whole key.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        with suppress(FileExistsError):
            os.link(draft.name, path)
