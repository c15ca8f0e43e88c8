"""Characters that have no place in a line of text."""

import re
import unicodedata

from warroom.core.errors import Refusal

# Embeddings, overrides and isolates, which reach past the text that holds them. The marks that
# right-to-left writing needs, such as U+200F, reach no further than a letter does.
DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")

_ENDS_OF_PLANES = "".join(chr(plane << 16 | end) for plane in range(17) for end in (0xFFFE, 0xFFFF))
# Controls, surrogates and Unicode's 66 non-characters. A workbook cannot hold some of them.
_NOT_TEXT = re.compile(f"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef{_ENDS_OF_PLANES}]")


def without_direction_controls(text: str) -> str:
    return DIRECTION_CONTROLS.sub("", text)


def name_key(name: str) -> str:
    """What names are compared by. SQLite ignores case only in ASCII, so it is done here."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def as_one_line(text: str) -> str:
    """For text that cannot be typed again: what `one_line` would refuse becomes a space."""
    return one_line(_NOT_TEXT.sub(" ", text))


def one_line(text: str) -> str:
    """Direction controls are dropped and not refused: they come unseen with pasted text."""
    line = " ".join(unicodedata.normalize("NFC", without_direction_controls(text)).split())
    if found := _NOT_TEXT.search(line):
        message = (
            "Remove the control characters and non-characters from this text. "
            f"Character {found.start() + 1} is U+{ord(found[0]):04X}."
        )
        raise Refusal("invalid", message)
    return line
