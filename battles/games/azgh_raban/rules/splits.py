"""A split of war points, and reading one however it was typed."""

import json
import re

from battles.dice.derived import commitment_to
from warroom.core.errors import Refusal
from warroom.core.numbers import plain_forms

WAR_POINTS = 100
MAX_TYPED = 200

Split = tuple[int, int, int]

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_ORDINALS = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "last": 3}
_ORDINAL = re.compile(rf"\b({'|'.join(_ORDINALS)})\b")
_NUMBERED_ROUND = re.compile(r"\b(?:round|rnd|rd|r) ?#?([123])\b ?[:=)-]?")
_LIST_MARK = re.compile(r"(?:^|(?<=[ ,;]))([123])[:.)](?= ?[0-9])")
_RUN = re.compile(r"[0-9]+(?: ?(?:wp)? ?(?:[-/+,|]|,? and) ?[0-9]+)+")
# A dash between numbers only separates. One with nothing to separate is a minus sign.
_NEGATIVE = re.compile(r"(?:^|^[^0-9]* |[-/,;|(] ?)-[0-9]")
_HOW = "Type three whole numbers, like 20-40-40."


def read_split(text: str) -> Split:
    if len(text) > MAX_TYPED:
        raise Refusal("not_a_split", f"That is over {MAX_TYPED} characters. {_HOW}")
    typed = " ".join(plain_forms(text).translate(_DASHES).lower().split())
    typed = typed.replace("--", "-") if typed.count("--") == 2 else typed
    typed, rounds = _without_round_names(typed)
    runs = [run for run in _RUN.findall(typed) if len(_numbers_in(run)) == 3]
    if len(_numbers_in(typed)) > 3 and len(runs) == 1 and not _NEGATIVE.search(typed):
        typed = runs[0]  # the rest is talk, such as a time or "my 100 war points"
    if _NEGATIVE.search(typed):
        raise Refusal("not_a_split", "A pool can be 0, but no less.")
    if len(re.findall(r"[0-9]\.(?=[0-9])", typed)) not in (0, 2):  # 20.40.40 has no fraction
        raise Refusal("not_a_split", f"War points do not come in fractions. {_HOW}")
    pools = checked_split(_numbers_in(typed))
    if sorted(rounds) == [1, 2, 3]:
        return pools[rounds.index(1)], pools[rounds.index(2)], pools[rounds.index(3)]
    if rounds != sorted(rounds):
        raise Refusal("not_a_split", f"It is not clear which pool is for which round. {_HOW}")
    return pools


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


def _without_round_names(typed: str) -> tuple[str, list[int]]:
    """And the rounds that they name, in the order typed."""
    ordinals = [_ORDINALS[it] for it in _ORDINAL.findall(typed)]
    if len(ordinals) > 1:
        return _ORDINAL.sub(" ", typed), ordinals
    naming = _LIST_MARK if len(_LIST_MARK.findall(typed)) == 3 else _NUMBERED_ROUND
    return naming.sub(" ", typed), [int(it) for it in naming.findall(typed)]


def _numbers_in(typed: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"[0-9]+", typed)]
