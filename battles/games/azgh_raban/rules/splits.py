"""A split of war points, and reading one however it was typed."""

import json
import re
import unicodedata

from battles.dice.derived import commitment_to
from warroom.errors import Refusal

WAR_POINTS = 100
MAX_TYPED = 200

Split = tuple[int, int, int]

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_ROUND_NAME = re.compile(r"\b(?:round|rnd|rd|r) ?#?[123]\b ?[:=)-]?|\b(?:1st|2nd|3rd)\b|\b[123]\)")
_WHOLE_PURSE = re.compile(r"\b100 ?(?:wp|war ?points|points)\b")
# A dash after a number or a word only separates. One with nothing to separate is a minus sign.
_NEGATIVE = re.compile(r"(?:^|[-/,;|(] ?)-[0-9]")
_HOW = "Type three whole numbers, like 20-40-40."


def read_split(text: str) -> Split:
    if len(text) > MAX_TYPED:
        raise Refusal("not_a_split", f"That is over {MAX_TYPED} characters. {_HOW}")
    typed = " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).lower().split())
    typed = _ROUND_NAME.sub(" ", typed)
    if len(_numbers_in(typed)) == 4:
        typed = _WHOLE_PURSE.sub(" ", typed, count=1)  # as in "my 100 war points go 20-40-40"
    if _NEGATIVE.search(typed):
        raise Refusal("not_a_split", "A pool can be 0, but no less.")
    if len(re.findall(r"[0-9]\.(?=[0-9])", typed)) not in (0, 2):  # 20.40.40 has no fraction
        raise Refusal("not_a_split", f"War points do not come in fractions. {_HOW}")
    return checked_split(_numbers_in(typed))


def checked_split(pools: list[int] | tuple[int, ...]) -> Split:
    if len(pools) != 3:
        raise Refusal("not_a_split", f"A split has 3 pools, and this has {len(pools)}. {_HOW}")
    if min(pools) < 0:
        raise Refusal("not_a_split", "A pool can be 0, but no less.")
    if sum(pools) != WAR_POINTS:
        message = f"{written(pools)} makes {sum(pools)}. A split must make exactly {WAR_POINTS}."
        raise Refusal("wrong_sum", message)
    return pools[0], pools[1], pools[2]


def written(pools: list[int] | tuple[int, ...]) -> str:
    return "-".join(map(str, pools))


def seal_of(split: Split, salt: str) -> str:
    """Shown as soon as a split is whispered. Without the salt, anyone could try all 5,151."""
    return commitment_to(json.dumps(["warroom-split-1", *split, salt], separators=(",", ":")))


def _numbers_in(typed: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"[0-9]+", typed)]
