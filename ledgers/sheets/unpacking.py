"""A workbook's archive, measured before openpyxl builds anything from it."""

import io
import zipfile
from collections import Counter
from contextlib import suppress
from functools import partial
from xml.parsers import expat

from warroom.core.errors import Refusal
from warroom.core.files import megabytes

MAX_UNPACKED_BYTES = 50 * 2**20
MAX_PARTS = 2_000
MAX_TABS = 100
MAX_CELL_TAGS = 2_000_000  # a filled cell takes two to four
MAX_OTHER_TAGS = 250_000  # styles and the like, which cost openpyxl far more

_CELL_TAGS = frozenset(("row", "c", "v", "f", "is", "t", "si"))
_WIDEST_ROW = 16_384  # in any spreadsheet program


def unpacked(content: bytes) -> bytes:
    """The same archive, not compressed, so that no part can be larger than it claims."""
    plain, tags = io.BytesIO(), _Tags()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(plain, "w") as copy:
        parts = source.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise _too_large(f"Unpacked, it is larger than {megabytes(MAX_UNPACKED_BYTES)}")
        if len(parts) > MAX_PARTS:
            raise _too_large(f"It has more than {MAX_PARTS:,} parts")
        for part in parts:
            # Python inflates the other methods whole, and no spreadsheet program uses them.
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with source.open(part) as file:
                data = b"".join(iter(partial(file.read, 2**20), b""))
            tags.count(data)
            copy.writestr(part.filename, data)
    return plain.getvalue()


class _Tags:
    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()
        self._in_row: int | None = None  # cells so far; None in a part that has had no row

    def count(self, data: bytes) -> None:
        self._in_row, parser = None, expat.ParserCreate()
        parser.StartElementHandler = self._open
        parser.StartDoctypeDeclHandler = self._refuse_doctype
        # A picture is no XML. If openpyxl needs a part that is broken, it fails at the same place.
        with suppress(expat.ExpatError):
            parser.Parse(data, True)

    def _open(self, name: str, attributes: object) -> None:
        name, seen = name.rpartition(":")[2], self._seen
        if name not in _CELL_TAGS:
            seen["other"] += 1
            seen["tabs"] += name == "sheet"
            if seen["tabs"] > MAX_TABS:
                raise _too_large(f"It has more than {MAX_TABS} tabs")
            if seen["other"] > MAX_OTHER_TAGS:
                raise _too_large(f"It has more than {MAX_OTHER_TAGS:,} XML tags of formatting")
            return
        seen["cells"] += 1
        if seen["cells"] > MAX_CELL_TAGS:
            raise _too_large(f"It has more than {MAX_CELL_TAGS:,} XML tags of cells")
        if name == "row":
            self._in_row = 0
        elif name == "c" and self._in_row is not None:
            self._in_row += 1
            if self._in_row > _WIDEST_ROW:  # openpyxl holds a whole row at once
                raise zipfile.BadZipFile

    def _refuse_doctype(self, *declaration: object) -> None:
        raise zipfile.BadZipFile  # its entities could multiply the text, and no workbook has one


def _too_large(what: str) -> Refusal:
    return Refusal("file_too_large", f"{what}. Save the tab that you need as CSV.")
