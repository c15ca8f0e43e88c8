"""What one cell may hold. Each reader takes tidy text that is not blank, or raises a refusal."""

import re
import unicodedata
from collections.abc import Callable, Mapping

from ledgers.models import Dragon
from warroom.errors import Refusal
from warroom.numbers import read_number

_BLANK = re.compile(r"[-–—:]*|n/a", re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))
_SHEET_ERROR = re.compile(r"#(REF!|N/A|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|ERROR!)")
_DRAGON = re.compile(
    r'(?:"(?P<quoted>.+?)"|(?P<name>[^,;()]+?)) ?[(:-] ?'
    rf"(?P<size>{'|'.join(Dragon.Size.values)})\b\)?(?: ?[,;&] ?(?:and )?| and | |$)",
    re.IGNORECASE,
)


def tidy(text: str) -> str:
    """Empty if the cell says nothing."""
    line = " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())
    return "" if _BLANK.fullmatch(line) else line


def name(text: str, longest: int = 60) -> str:
    if len(text) > longest:
        raise Refusal("bad_cell", f"“{text[:30]}…” is longer than {longest} characters.")
    if any(unicodedata.category(letter) == "Cc" or letter == "\ufffd" for letter in text):
        raise Refusal("bad_cell", "This name has a garbled character. Type it again.")
    if _SHEET_ERROR.fullmatch(text):
        raise Refusal("bad_cell", f"{text} is a spreadsheet's error, not a name.")
    return text


def count(text: str) -> int:
    # A spreadsheet that shows two decimals writes 40,000.00 or 40.000,00.
    grouped = re.fullmatch(r"(.*[, '’][0-9]{3})\.00?|(.*[. '’][0-9]{3}),00?", text)
    number = read_number((grouped[1] or grouped[2]) if grouped else text)
    if number < 0:
        raise Refusal("bad_cell", f"“{text}” is less than 0.")
    return number


def rating(most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        number = read_number(text)
        if not 1 <= number <= most:
            raise Refusal("bad_cell", f"“{text}” is not from 1 to {most}.")
        return number

    return read


def one_of(meanings: Mapping[str, str]) -> Callable[[str], str]:
    def read(text: str) -> str:
        word = text.casefold().removeprefix("the ")
        if word not in meanings:
            raise Refusal("bad_cell", f"“{text[:40]}” is not one of: {', '.join(meanings)}.")
        return meanings[word]

    return read


def dragons(text: str) -> list[dict[str, str]]:
    found = []
    rest = "" if text.casefold() in ("0", "none", "no") else text
    while rest:
        if not (match := _DRAGON.match(rest[:200])):
            raise Refusal(
                "bad_cell",
                f"Cannot read “{rest[:40]}”. Give each dragon a name and a size, like Ash (large). "
                f"The sizes are {', '.join(Dragon.Size.values)}.",
            )
        called = name(match["quoted"] or match["name"].strip())
        found.append({"name": called, "size": match["size"].lower()})
        rest = rest[match.end() :]
    return found


def dragon_text(called: str, size: str) -> str:
    """As `dragons` reads it."""
    return f'"{called}" ({size})' if re.search(r'[,;()":-]', called) else f"{called} ({size})"
