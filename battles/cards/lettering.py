"""Fitting words to their room, in the site's own typefaces. SVG neither wraps nor shortens."""

import unicodedata
from bisect import bisect
from dataclasses import dataclass
from functools import cached_property, lru_cache

from anyascii import anyascii
from django.contrib.staticfiles import finders
from PIL import ImageFont

from warroom.core.text import as_one_line

LEAST_SIZE = 24  # a card is 720 wide, so this is 12 px on a phone
MAX_CHARACTERS = 240  # more than a card has room for

_MEASURED_AT = 200


@dataclass(frozen=True)
class Face:
    file: str
    family: str
    weight: int

    @cached_property
    def path(self) -> str:
        return str(finders.find(self.file))

    @cached_property
    def font(self) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype(self.path, _MEASURED_AT, layout_engine=ImageFont.Layout.BASIC)

    def width(self, text: str, size: float) -> float:
        return self.font.getlength(text) * size / _MEASURED_AT

    def spelt(self, text: str) -> str:
        """Letters that the typeface lacks are put into Latin ones, and emoji are left out."""
        line = as_one_line(text)
        spelt = " ".join("".join(_spelt(self, it) for it in line).split())
        return spelt or " ".join(anyascii(line).replace(":", " ").split())  # the emoji's names

    def fitted(self, text: str, size: int, room: float, lines: int = 1) -> tuple[list[str], int]:
        """Made smaller first, then wrapped, and only then cut short. Gives the size too."""
        text = self.spelt(text[:MAX_CHARACTERS])
        size = max(min(size, int(room / max(self.width(text, 1), 1))), min(size, LEAST_SIZE))
        done: list[str] = []
        while len(done) < lines - 1 and self.width(text, size) > room:
            head = self._head(text, size, room)
            head = head.rpartition(" ")[0] or head
            done.append(head)
            text = text[len(head) :].lstrip()
        if self.width(text, size) > room:
            text = self._head(text, size, room - self.width("…", size)).rstrip(" ,") + "…"
        return [*done, text], size

    def _head(self, text: str, size: float, room: float) -> str:
        ends = range(len(text))
        return text[: bisect(ends, room, key=lambda it: self.width(text[: it + 1], size))]


FACES = {
    "plain": Face("fonts/sans/SourceSansPro-Regular.ttf", "Source Sans Pro", 400),
    "strong": Face("fonts/sans/SourceSansPro-Semibold.ttf", "Source Sans Pro", 600),
    "serif": Face("fonts/serif/SourceSerifPro-Bold.ttf", "Source Serif Pro", 700),
}


def in_brief(number: int) -> str:
    """`950`, `4.2k` or `31M`. Rounded down, so that it never claims more."""
    for unit, letter in ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "k")):
        if number >= unit:
            tenths = number * 10 // unit
            return f"{tenths / 10:g}{letter}" if tenths < 100 else f"{tenths // 10:,}{letter}"
    return str(number)


@lru_cache(maxsize=4096)
def _spelt(face: Face, letter: str) -> str:
    kind = unicodedata.category(letter)
    if kind == "Cf":
        return ""
    if letter == " " or bytes(face.font.getmask(letter)) != bytes(face.font.getmask("\uffff")):
        return letter
    return "" if kind in ("So", "Sk") else anyascii(letter)
