"""Small helpers for writing sentences."""

from collections.abc import Iterable


def listed(items: Iterable[object]) -> str:
    """`a`, `a and b`, or `a, b and c`."""
    names = [str(item) for item in items]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def counted(number: int, one: str, many: str = "") -> str:
    """`1 man` or `4,000 men`."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def amount_of(number: int, plural: str) -> str:
    """For a name that is known only in the plural: `1 scorpion`, `3 scorpions`, `1 gold`."""
    is_regular = plural.endswith("s") and not plural.endswith(("ss", "ies", "shes", "ches", "xes"))
    return counted(number, plural.removesuffix("s") if is_regular else plural, plural)


def mid_sentence(name: str) -> str:
    """`The Twins` becomes `the Twins`."""
    return f"the {name[4:]}" if name.startswith("The ") else name
