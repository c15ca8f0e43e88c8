"""The file: gzipped lines of JSON, which are written and read one at a time."""

import gzip
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any, Literal

from pydantic import AwareDatetime, BaseModel, ValidationError

from warroom.core.errors import Refusal
from warroom.core.progress import progress_bar
from warroom.ops.backups.drafts import replacing
from warroom.world.disk import is_from_a_full_disk

FORMAT = "warroom-backup"
VERSION = 1
_MAX_LINE_BYTES = 64 * 2**20
_LINES_A_STEP = 200  # of the progress bar
_UNPACKING_ERRORS = (gzip.BadGzipFile, EOFError, zlib.error)


class Header(BaseModel):
    format: Literal["warroom-backup"] = "warroom-backup"
    version: int = VERSION
    taken_at: AwareDatetime
    migrations: list[tuple[str, str]]


def damaged(how: str) -> Refusal:
    return Refusal("damaged_backup", f"The backup is damaged: {how}.")


def too_new() -> Refusal:
    return Refusal("newer_backup", "The backup is from a newer Warroom. Upgrade, then restore it.")


def write(path: Path, header: Header, records: Iterable[object]) -> None:
    try:
        _require_replaceable(path)
        with replacing(path) as file:
            _pack(file, chain([header.model_dump(mode="json")], records))
    except OSError as error:
        why = "the disk is full" if is_from_a_full_disk(error) else error.strerror
        raise Refusal("unwritable_file", f"Cannot write it: {why}.") from None


def _require_replaceable(path: Path) -> None:
    """A slip of the hand must not put a backup in place of, say, the database."""
    if not path.exists():
        return
    if not path.is_file() or (path.stat().st_size and _first_record(path) is None):
        raise Refusal("file_exists", "It exists and is not a backup. Choose another name.")


def _pack(file: IO[bytes], records: Iterable[object]) -> None:
    digest = hashlib.sha256()
    with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) as packed:
        for record in records:
            line = _line(record)
            digest.update(line)
            packed.write(line)
        packed.write(_line({"sha256": digest.hexdigest()}))


def _line(record: object) -> bytes:
    return json.dumps(record, separators=(",", ":")).encode() + b"\n"


def checked_header(path: Path) -> Header:
    """Reads to the end, so that damage is found before any work is done."""
    try:
        first = _first_record(path)
    except OSError as error:
        raise Refusal("unreadable_file", f"Cannot read it: {error.strerror}.") from None
    if first is None:
        raise Refusal("not_a_backup", "It is not a Warroom backup, or its start is damaged.")
    if isinstance(first.get("version"), int) and first["version"] > VERSION:
        raise too_new()
    for _ in _lines(path, "Checking the backup"):
        pass
    try:
        return Header.model_validate(first)
    except ValidationError:
        raise damaged("its header is incomplete") from None


def _first_record(path: Path) -> dict[str, Any] | None:
    try:
        with gzip.open(path) as file:
            first = json.loads(file.readline(_MAX_LINE_BYTES))
    except (*_UNPACKING_ERRORS, ValueError, RecursionError):
        return None
    return first if isinstance(first, dict) and first.get("format") == FORMAT else None


def records(path: Path) -> Iterator[Any]:
    """All that lies between the header and the checksum."""
    lines = _lines(path, "Restoring")
    next(lines)
    for number, line in enumerate(lines, 2):
        try:
            yield json.loads(line)
        except (ValueError, RecursionError):
            raise damaged(f"line {number} is not JSON") from None


def _lines(path: Path, doing: str) -> Iterator[bytes]:
    digest = hashlib.sha256()
    try:
        with (
            path.open("rb") as packed,
            gzip.open(packed) as file,
            progress_bar(f"{doing} (kB)", path.stat().st_size // 1000) as advance,
        ):
            line, shown = file.readline(_MAX_LINE_BYTES), 0
            for number, following in enumerate(iter(partial(file.readline, _MAX_LINE_BYTES), b"")):
                digest.update(line)
                yield line
                line = following
                if number % _LINES_A_STEP == 0:
                    advance((read := packed.tell() // 1000) - shown)
                    shown = read
    except _UNPACKING_ERRORS:
        raise damaged("it is cut short or corrupt") from None
    if line != _line({"sha256": digest.hexdigest()}):
        raise damaged("its checksum does not match")
