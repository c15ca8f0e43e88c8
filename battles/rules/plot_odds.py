"""The exact chance of each outcome of a plot's step, where that is cheap to work out."""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from battles.rules.plots import Step
from battles.rules.rolls.notation import Handful, read_roll
from battles.rules.rolls.tables import row_for

MAX_WORK = 50_000  # sums for one roll, which take a few hundredths of a second

Ways = dict[int, int]  # how many ways there are to make each total
_SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul}


def chances_of(step: Step) -> list[float] | None:
    """In the order of its outcomes. None for a roll with too many totals."""
    if (ways := _ways_of(step.roll)) is None:
        return None
    rows = [0] * len(step.outcomes)
    for total, count in ways.items():
        rows[row_for(total + step.skill, step.outcomes)] += count
    return [count / sum(rows) for count in rows]


@lru_cache(maxsize=64)
def _ways_of(roll: str) -> Ways | None:
    try:
        return _Counting().ways_of(roll)
    except _TooMuchWorkError:
        return None


class _TooMuchWorkError(Exception):
    pass


class _Counting:
    def __init__(self) -> None:
        self.work = 0

    def ways_of(self, roll: str) -> Ways:
        values: list[Ways] = []
        for it in read_roll(roll).steps:
            if isinstance(it, str):
                right, left = values.pop(), values.pop()
                values.append(self._combined(left, right, _SIGNS[it]))
            else:
                values.append({it: 1} if isinstance(it, int) else self._of_handful(it))
        return values[0]

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > MAX_WORK:
            raise _TooMuchWorkError

    def _combined(self, left: Ways, right: Ways, sign: Callable[[int, int], int]) -> Ways:
        self._spend(len(left) * len(right))
        ways: Ways = defaultdict(int)
        for one, count in left.items():
            for other, times in right.items():
                ways[sign(one, other)] += count * times
        return ways

    def _of_handful(self, it: Handful) -> Ways:
        self._spend(it.faces)
        faces = range(1, it.faces + 1)
        if it.keeps == it.count:
            ways = die = dict.fromkeys(faces, 1)
            for _ in range(it.count - 1):
                ways = self._combined(ways, die, operator.add)
            return ways
        self._spend(comb(it.faces + it.count - 1, it.count) * it.count)
        ways = defaultdict(int)
        for rising in combinations_with_replacement(faces, it.count):
            kept = rising[: it.keeps] if it.keeps_lowest else rising[-it.keeps :]
            ways[sum(kept)] += factorial(it.count) // prod(map(factorial, Counter(rising).values()))
        return ways
