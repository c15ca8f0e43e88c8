"""Whole numbers as people type them: `40000`, `40,000`, `40.000`, `40 000` or `40k`."""

import re
import unicodedata
from decimal import Decimal

from warroom.errors import Refusal

MAX_NUMBER = 1_000_000_000

_PLAIN = re.compile(r"[0-9]+(?:[.,]0{1,2})?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,. '’])[0-9]{3}(?:\1[0-9]{3})*")
_SHORT = re.compile(r"([0-9]+(?:[.,][0-9]{1,2})?) ?([km])")
_MULTIPLIERS = {"k": 1_000, "m": 1_000_000}


def read_number(text: str) -> int:
    typed = " ".join(unicodedata.normalize("NFKC", text).split())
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


def _read_size(digits: str) -> int | None:
    if _PLAIN.fullmatch(digits):
        return int(re.split(r"[.,]", digits)[0])
    if grouped := _GROUPED.fullmatch(digits):
        return int(digits.replace(grouped[1], ""))
    # Three decimals are left out: "1,500k" could mean 1,500 or 1,500,000.
    if short := _SHORT.fullmatch(digits):
        return int(Decimal(short[1].replace(",", ".")) * _MULTIPLIERS[short[2]])
    return None
