from collections import Counter
from collections.abc import Iterator


def faults(checked: Counter[str]) -> Iterator[str]:
    yield from ()
