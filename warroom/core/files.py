"""Reading users' text and JSON files."""

import json
import math
import re
from pathlib import Path

from charset_normalizer import from_bytes

from warroom.core.errors import Refusal

MAX_FILE_BYTES = 10 * 1024 * 1024
MAX_JSON_DEPTH = 32
MAX_JSON_CONTAINERS = 500_000  # lists and objects: three bytes of a file, but sixty of memory
MAX_JSON_KEYS = 200  # in one object
MAX_JSON_DIGITS = 40

_JSON_TOKEN = re.compile(
    rf"""
    (?P<open>[\[{{]) | (?P<close>[\]}}]) | (?P<long>[0-9]{{{MAX_JSON_DIGITS + 1}}})
    | (?: "(?:[^"\\]++|\\.)*+"?  # a string, closed or not, whose brackets do not count
        | [0-9]{{1,{MAX_JSON_DIGITS}}}+(?![0-9])
        | [^\[\]{{}}"0-9]++
      )++  # all that lies between, in one step
    """,
    re.VERBOSE,
)

# In order of preference. UTF-16 and UTF-32 are tried only after their byte-order marks.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1251"]
CODE_PAGES = {"cp1252": "Windows-1252 (Western)", "cp1251": "Windows-1251 (Cyrillic)"}


def read_bytes(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except OSError as error:
        raise Refusal("unreadable_file", f"Cannot read it: {error.strerror}.") from None
    require_small_file(content, most)
    return content


def require_small_file(content: bytes, most: int = MAX_FILE_BYTES) -> None:
    if len(content) > most:
        raise Refusal("file_too_large", f"It is larger than {megabytes(most)}.")


def megabytes(size: int) -> str:
    return f"{size / 2**20:g} MB"


def decode(content: bytes) -> str:
    return text_and_encoding(content)[0]


def text_and_encoding(content: bytes) -> tuple[str, str]:
    # A table of names is in no language, and is not to be refused for looking untidy.
    readings = from_bytes(
        content,
        cp_isolation=_ENCODINGS,
        threshold=math.inf,
        language_threshold=math.inf,
        preemptive_behaviour=False,
    )
    if not readings:
        raise Refusal("not_text", "It is not a text file. Save it as UTF-8.")
    # `best()` takes some short UTF-8 for a code page, and gives a tie to Cyrillic.
    best = min(
        readings,
        key=lambda it: (it.encoding in CODE_PAGES, it.chaos, _ENCODINGS.index(it.encoding)),
    )
    return str(best), best.encoding


def read_json(path: Path) -> object:
    return parse_json(decode(read_bytes(path)))


def parse_json(text: str) -> object:
    check_json_shape(text)
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_whole_if_possible)
        json.dumps(data, ensure_ascii=False).encode()  # half of an escaped pair is no character
        return data
    except UnicodeEncodeError:
        raise Refusal("not_json", "It has an escape that is not a Unicode character.") from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal("not_json", f"It is not valid JSON: {error.msg} ({where}).") from None


def check_json_shape(text: str) -> None:
    """Before it is parsed, since the parser builds whatever it is given."""
    depth = containers = 0
    for token in _JSON_TOKEN.finditer(text):
        if token.lastgroup == "open":
            depth, containers = depth + 1, containers + 1
            if depth > MAX_JSON_DEPTH:
                raise _past_limit(f"nests too deeply: the limit is {MAX_JSON_DEPTH} levels")
            if containers > MAX_JSON_CONTAINERS:
                raise _past_limit(f"has more than {MAX_JSON_CONTAINERS:,} lists and objects")
        elif token.lastgroup == "close":
            depth -= 1
            if depth <= 0:
                return  # the parser refuses whatever follows
        elif token.lastgroup == "long":
            raise _past_limit(f"has a number of more than {MAX_JSON_DIGITS} digits")


def _past_limit(what: str) -> Refusal:
    return Refusal("not_json", f"The JSON {what}.")


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(pairs) > MAX_JSON_KEYS:
        raise _past_limit(f"has an object of more than {MAX_JSON_KEYS} keys")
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
