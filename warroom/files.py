"""Reading users' text and JSON files."""

import codecs
import json
from pathlib import Path

from warroom.errors import Refusal

MAX_FILE_BYTES = 10 * 1024 * 1024

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Refusal("unreadable_file", f"Cannot read it: {error.strerror}.") from None
    if len(content) > MAX_FILE_BYTES:
        raise Refusal("file_too_large", f"It is larger than {MAX_FILE_BYTES // 2**20} MB.")
    return content


def decode(content: bytes) -> str:
    """By byte-order mark, then UTF-8, then Windows-1252. Detectors garble short files."""
    marked = [encoding for mark, encoding in _BYTE_ORDER_MARKS if content.startswith(mark)]
    for encoding in marked[:1] or ("utf-8", "cp1252"):
        try:
            return content.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise Refusal("not_text", "It is not a text file. Save it as UTF-8.")


def read_json(path: Path) -> object:
    return parse_json(decode(read_bytes(path)))


def parse_json(text: str) -> object:
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_whole_if_possible)
        json.dumps(data, ensure_ascii=False).encode()  # half of an escaped pair is no character
        return data
    except UnicodeEncodeError:
        raise Refusal("not_json", "It has an escape that is not a Unicode character.") from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal("not_json", f"It is not valid JSON: {error.msg} ({where}).") from None
    except (RecursionError, ValueError):
        raise Refusal("not_json", "Its JSON nests too deeply or has too long a number.") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise Refusal("not_json", f"The key {key!r:.60} is given twice in one object.")
        found[key] = value
    return found


def _whole_if_possible(text: str) -> int | float:
    """Spreadsheets export 4000 as 4000.0. But 40.000 may mean forty thousand, so it is refused."""
    if len(text.partition(".")[2]) == 3:
        raise Refusal("not_json", f"{text} is ambiguous. Write whole numbers as digits alone.")
    number = float(text)
    return int(number) if number.is_integer() else number
