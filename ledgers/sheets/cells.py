"""What one cell may hold. Each reader takes tidy text that is not blank, or raises a refusal."""

import re
import unicodedata
from collections.abc import Callable, Mapping

from ledgers.models import Dragon
from ledgers.models.bookkeeping import LONGEST_NOTE
from ledgers.models.named import name_key
from warroom.core.errors import Refusal
from warroom.core.numbers import MAX_NUMBER, plain_forms, read_number
from warroom.core.text import one_line

_BLANK = re.compile(r"[-–—:]*|n/a", re.IGNORECASE)
_NON_CHARACTERS = "".join(chr(plane << 16 | it) for plane in range(17) for it in (0xFFFE, 0xFFFF))
# What XML cannot hold, and what turns the rest of a line round.
UNFIT = re.compile(f"[\ud800-\udfff\ufdd0-\ufdef{_NON_CHARACTERS}\u202a-\u202e\u2066-\u2069]")
_INVISIBLE = re.compile("[\xad\u061c\u200b\u200e\u200f\u2060\ufeff]")
# Bold, italic, code and links, as a table that is copied from a forum has them.
_MARKUP = re.compile(
    r"""
      ^\*([^*]*+)\*$ | \*\*([^*]++)\*\* | ^`([^`]++)`$
    | \[([^\[\]]++)\]\((?:https?://|/)[^\s()\[]*+\)
    | \[/?(?:[biu]|(?:url|color|size)(?:=[^\[\]]*+)?)\] | </?(?:[biu]|strong|em)>
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DEEPEST_MARKUP = 3
_SHEET_ERROR = re.compile(r"#(REF!|N/A|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|ERROR!)")
_DRAGON = re.compile(
    r'(?:"(?P<quoted>.+?)"|(?P<name>[^,;()]+?)) ?[(:-] ?'
    rf"(?P<size>{'|'.join(Dragon.Size.values)})\b\)?(?: ?[,;&] ?(?:and )?| and | |$)",
    re.IGNORECASE,
)


class PassedOver(Exception):
    """The cell counts as empty, and this note says why."""


class Gain(int):
    """An amount that was written `+700`, to be added to what is there."""


def after(amount: int, held: int) -> int:
    """What there will be, once the amount is set or added."""
    total = held + amount if isinstance(amount, Gain) else amount
    if total > MAX_NUMBER:
        raise Refusal("number_too_large", f"{held:,} and {amount:,} is more than {MAX_NUMBER:,}.")
    return total


def tidy(text: str) -> str:
    """Empty if the cell says nothing."""
    if not text:
        return ""
    line = _INVISIBLE.sub("", UNFIT.sub("", text)).replace("&nbsp;", " ").strip()
    for _ in range(_DEEPEST_MARKUP):
        line = _MARKUP.sub(lambda it: "".join(it.groups("")), line)
    line = " ".join(unicodedata.normalize("NFC", line).split())
    return "" if _BLANK.fullmatch(line) else line


def name(text: str, longest: int = 60) -> str:
    if len(text) > longest:
        raise Refusal("bad_cell", f"“{text[:30]}…” is longer than {longest} characters.")
    if any(unicodedata.category(letter) == "Cc" or letter == "\ufffd" for letter in text):
        raise Refusal("bad_cell", "This name has a garbled character. Type it again.")
    if text.startswith("~~") and text.endswith("~~"):
        raise Refusal(
            "bad_cell", f"{text} is struck out. Take off the marks, or leave the row out."
        )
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


def amount(text: str) -> int:
    number = count(text)
    return Gain(number) if plain_forms(text).startswith("+") else number


def note(text: str) -> str:
    """For an own column. A workbook's decimals and dates lose the zeros that reading gave them."""
    if len(text) > LONGEST_NOTE:
        raise Refusal("bad_cell", f"“{text[:30]}…” is longer than {LONGEST_NOTE} characters.")
    if re.fullmatch(r"-?[0-9]+\.[0-9]{6}", text):
        return text.rstrip("0").removesuffix(".")
    return re.sub(r"^([0-9]{4}-[0-9]{2}-[0-9]{2}) 00:00:00$", r"\1", one_line(text))


def tax(text: str) -> int:
    """A column of that name may hold something else, such as gold, so only a % is ever refused."""
    found = re.fullmatch(r"([0-9]{1,3})(?:[.,]0{1,2})? ?%?", plain_forms(text))
    if found and int(found[1]) <= 100:
        return int(found[1])
    # A cell that is formatted as a percentage holds its fraction.
    if share := re.fullmatch(r"0[.,]([0-9]{1,2})0*", text):
        return int(share[1].ljust(2, "0"))
    if "%" in text:
        raise Refusal("bad_cell", f"“{text[:40]}” is not a whole percentage from 0 to 100.")
    raise PassedOver(f"“{text[:40]}” was passed over: a Tax is a percentage, such as 10%.")


def or_passed_over(read: Callable[[str], object], label: str) -> Callable[[str], object]:
    def lenient(text: str) -> object:
        try:
            return read(text)
        except Refusal as refusal:
            raise PassedOver(f"A cell of {label} was passed over. {refusal.message}") from None

    return lenient


def rating(most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        number = read_number(text)
        if not 1 <= number <= most:
            raise Refusal("bad_cell", f"“{text}” is not from 1 to {most}.")
        return number

    return read


def skill(cap: int) -> Callable[[str], int]:
    """`3`, `+3` and `3/10` are all a rating of 3. People write a bonus with its sign."""

    def read(text: str) -> int:
        wrong = Refusal("bad_cell", f"“{text[:40]}” is not a rating from 0 to {cap}.")
        try:
            number = read_number(re.sub(rf" ?/ ?{cap}$", "", text))
        except Refusal:
            raise wrong from None
        if not 0 <= number <= cap:
            raise wrong
        return number

    return read


def one_of(
    spellings: Mapping[str, str], otherwise: str = "", hint: str = ""
) -> Callable[[str], str]:
    """Each meaning has other words for it. Any other word is refused, or noted with `otherwise`."""
    meanings = {
        word: meaning
        for meaning, more in spellings.items()
        for word in (meaning, *more.split(", "))
    }

    def read(text: str) -> str:
        word = name_key(text).replace("’", "'").removeprefix("the ").removesuffix(".")
        if meaning := meanings.get(word):
            return meaning
        if otherwise:
            raise PassedOver(f"“{text[:40]}” {otherwise}")
        raise Refusal("bad_cell", f"“{text[:40]}” is not one of: {', '.join(spellings)}.{hint}")

    return read


def by_sea(text: str) -> bool:
    return _YES_OR_NO(text) == "yes"


_YES_OR_NO = one_of(
    {
        "yes": "y, true, 1, x, ✓, ✔, ✅, ☑, sea, by sea, sea lane, sea route, ship, boat, water",
        "no": "n, false, 0, ✗, ✘, ❌, ☐, land, by land, overland, road, trail, foot",
    }
)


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
