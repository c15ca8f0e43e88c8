"""A table as a download. A long one is written to a temporary file in another process."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from io import BytesIO, FileIO
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, Any

from django.db.models import QuerySet
from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase

from ledgers.sheets.writing import Table, write
from warroom.core.errors import Refusal
from warroom.web.errors import refusal_page
from warroom.web.heavy import lanes

MAX_ROWS_AT_ONCE = 100  # so few take no longer than a page
_BYTES_A_SEND = 2**16
_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(
    request: HttpRequest, table: Callable[[], Table], rows: QuerySet[Any], name: str, suffix: str
) -> HttpResponseBase:
    """`rows` are what the table grows with. `table` is pickled, so it must hold no query set."""
    if suffix not in _TYPES:
        raise Http404
    file: IO[bytes]
    try:
        if rows.order_by()[MAX_ROWS_AT_ONCE:].exists():
            file = _written_apart(table, name, suffix)
        else:
            write(table(), name, suffix, file := BytesIO())
            file.seek(0)
    except Refusal as refusal:
        return refusal_page(request, refusal)
    response = FileResponse(
        file, as_attachment=True, filename=f"{name}.{suffix}", content_type=_TYPES[suffix]
    )
    response.block_size = _BYTES_A_SEND
    response["Cache-Control"] = "private, no-cache"
    return response


def _written_apart(table: Callable[[], Table], name: str, suffix: str) -> IO[bytes]:
    """It keeps its place in the lane until it is sent, as a slow reader holds a thread too."""
    with ExitStack() as stack:
        stack.enter_context(lanes.DOWNLOADS.place())
        path = lanes.DOWNLOADS.run_in_place(partial(_write_file, table, name, suffix))
        stack.callback(path.unlink, missing_ok=True)
        if path.stat().st_size <= _BYTES_A_SEND:
            return BytesIO(path.read_bytes())
        file = _Sent(path)
        file.afterwards = stack.pop_all()
        return file


def _write_file(table: Callable[[], Table], name: str, suffix: str) -> Path:
    with ExitStack() as on_failure:
        with NamedTemporaryFile(delete=False) as file:
            on_failure.callback(os.unlink, file.name)
            write(table(), name, suffix, file)
        on_failure.pop_all()
    return Path(file.name)


class _Sent(FileIO):
    afterwards = ExitStack()

    def close(self) -> None:
        with self.afterwards:
            super().close()
