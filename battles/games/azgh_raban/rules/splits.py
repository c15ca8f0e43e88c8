"""A split of war points, and reading one however it was typed."""

import json
import re

from battles.dice.derived import commitment_to
from battles.games.azgh_raban.rules.pasted import TIME, speaker_and_words
from battles.games.azgh_raban.rules.round_names import in_round_order, mark_rounds
from warroom.core.errors import Refusal
from warroom.core.numbers import plain_forms

WAR_POINTS = 100
MAX_TYPED = 200

Split = tuple[int, int, int]

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_RUN = re.compile(r"[0-9]+(?: ?(?:wp)? ?(?:[-/+,|]|,? and) ?[0-9]+)+")
_A_TIME = re.compile(rf"(?<![0-9:]){TIME}(?![0-9:])")
_THE_WHOLE = re.compile(r"\b(?:my|the|of) 100(?= ?(?:war|wp|point))|(?:=|total:?|makes) ?100\W*$")
# A dash between numbers only separates. One with nothing to separate is a minus sign.
_NEGATIVE = re.compile(r"(?:^|^[^0-9]* |[-/,;|(] ?)-[0-9]")
_HOW = "Type three whole numbers, like 20-40-40."


def read_split(text: str) -> Split:
    if len(text) > MAX_TYPED:
        raise Refusal("not_a_split", f"That is over {MAX_TYPED} characters. {_HOW}")
    _, typed = speaker_and_words(" ".join(plain_forms(text).translate(_DASHES).lower().split()))
    typed = typed.replace("--", "-") if typed.count("--") == 2 else typed
    typed = mark_rounds(typed)
    if _NEGATIVE.search(typed):
        raise Refusal("not_a_split", "A pool can be 0, but no less.")
    typed = _without_other_numbers(typed)
    if len(re.findall(r"[0-9]\.(?=[0-9])", typed)) not in (0, 2):  # 20.40.40 has no fraction
        raise Refusal("not_a_split", f"War points do not come in fractions. {_HOW}")
    checked_split(_numbers_in(typed))
    if not (pools := in_round_order(typed)):
        message = (
            "It is not clear which pool is for which round. Type them in order, like 20-40-40."
        )
        raise Refusal("not_a_split", message)
    return checked_split(pools)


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


def _without_other_numbers(typed: str) -> str:
    """Those that are only talk, such as a time or "my 100 war points"."""
    for talk in (_A_TIME, _THE_WHOLE):
        if len(_numbers_in(fewer := talk.sub(" ", typed))) >= 3:
            typed = fewer
    runs = [run for run in _RUN.findall(typed) if len(_numbers_in(run)) == 3]
    if len(runs) != 1:
        return typed
    before, run, after = typed.partition(runs[0])
    if sum(it != WAR_POINTS for it in _numbers_in(f"{before} {after}")) > 1:
        return typed  # they may be second thoughts
    return run.join(re.sub(r"[0-9]", " ", it) for it in (before, after))


def _numbers_in(typed: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"[0-9]+", typed)]
