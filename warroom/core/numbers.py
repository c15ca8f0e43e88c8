"""Whole numbers as people type them: `40000`, `40,000`, `40.000`, `40 000` or `40k`."""

import re
import unicodedata
from decimal import Decimal

from warroom.core.errors import Refusal

MAX_NUMBER = 1_000_000_000

_PLAIN = re.compile(r"[0-9]+(?:[.,]0{1,2})?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,. '’])[0-9]{3}(?:\1[0-9]{3})*")
_SHORT = re.compile(r"([0-9]+(?:[.,][0-9]{1,2})?) ?([km])")
# Signs that NFKC would turn into digits: raised, lowered, circled and the like.
_RAISED = re.compile(
    "([²³¹¼-¾\u2070-\u2089\u2150-\u2189\u2460-\u24ff\u3251-\u33ff\U0001f100-\U0001f10a]+)"
)
_MULTIPLIERS = {"k": 1_000, "m": 1_000_000}


def read_number(text: str) -> int:
    typed = " ".join(plain_forms(text).split())
    sign = -1 if typed.startswith(("-", "−")) else 1
    digits = re.sub(r"^[-−+] ?", "", typed).lower()
    size = _read_size(digits) if len(digits) <= 30 else None
    if size is None:
        raise Refusal(
            "not_a_number",
            f"“{typed[:40]}” is not a whole number. Type it like 40000, 40,000, 40 000 or 40k.",
        )
    if size > MAX_NUMBER:
        raise Refusal("number_too_large", f"“{typed}” is more than {MAX_NUMBER:,}.")
    return sign * size


def plain_forms(text: str) -> str:
    """Wide digits and odd spaces as plain ones. A footnote's ¹ stays, or 4000¹ would be 40001."""
    pieces = _RAISED.split(text)
    pieces[::2] = [unicodedata.normalize("NFKC", it) for it in pieces[::2]]
    return "".join(pieces)


def _read_size(digits: str) -> int | None:
    if _PLAIN.fullmatch(digits):
        return int(re.split(r"[.,]", digits)[0])
    if grouped := _GROUPED.fullmatch(digits):
        return int(digits.replace(grouped[1], ""))
    # Three decimals are left out: "1,500k" could mean 1,500 or 1,500,000.
    if short := _SHORT.fullmatch(digits):
        return int(Decimal(short[1].replace(",", ".")) * _MULTIPLIERS[short[2]])
    return None
