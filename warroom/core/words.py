"""Small helpers for writing sentences."""

from collections.abc import Iterable
from datetime import timedelta


def listed(items: Iterable[object]) -> str:
    """`a`, `a and b`, or `a, b and c`."""
    names = [str(item) for item in items]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def some_of(names: list[str], most: int = 10) -> str:
    """`a, b and 40 more`."""
    rest = len(names) - most
    return listed(names if rest < 2 else [*names[:most], f"{rest:,} more"])


def counted(number: int, one: str, many: str = "") -> str:
    """`1 man` or `4,000 men`."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def noun_for(plural: str, number: int) -> str:
    """For a name that is known only in the plural: `scorpion` for 1, but always `gold`."""
    is_regular = plural.endswith("s") and not plural.endswith(("ss", "ies", "shes", "ches", "xes"))
    singular = plural.removesuffix("s") if is_regular else "man" if plural == "men" else plural
    return singular if abs(number) == 1 else plural


def amount_of(number: int, plural: str) -> str:
    return f"{number:,} {noun_for(plural, number)}"


def as_chance(chance: float) -> str:
    """Never rounds to 0% or 100%, which would read as a promise."""
    if chance < 0.001:
        return "<0.1%"
    return ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def mid_sentence(name: str) -> str:
    """`The Twins` becomes `the Twins`."""
    return f"the {name[4:]}" if name.startswith("The ") else name


UNITS_OF_TIME = {"week": 604_800, "day": 86_400, "hour": 3_600, "minute": 60, "second": 1}


def duration(length: timedelta) -> str:
    """In the largest unit that fits exactly: `36 hours`."""
    seconds = int(length.total_seconds())
    unit, size = next(it for it in UNITS_OF_TIME.items() if seconds % it[1] == 0)
    return counted(seconds // size, unit)
