"""Small helpers for writing sentences."""

from collections.abc import Iterable


def listed(items: Iterable[object]) -> str:
    """`a`, `a and b`, or `a, b and c`."""
    names = [str(item) for item in items]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def counted(number: int, one: str, many: str = "") -> str:
    """`1 man` or `4,000 men`."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"
