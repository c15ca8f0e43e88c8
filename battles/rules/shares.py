"""Sharing one loss among allies."""

from collections.abc import Mapping
from typing import TypeVar

Key = TypeVar("Key", str, int)


def share_proportionally(loss: int, standing: Mapping[Key, int]) -> dict[Key, int]:
    """Each loses its share rounded down, and the rest go to the largest remainders."""
    total = sum(standing.values())
    if loss >= total:
        return dict(standing)
    shares = {key: men * loss // total for key, men in standing.items()}
    by_remainder = sorted(_most_first(standing), key=lambda key: -(standing[key] * loss % total))
    for key in by_remainder[: loss - sum(shares.values())]:
        shares[key] += 1
    return shares


def share_equally(loss: int, standing: Mapping[Key, int]) -> dict[Key, int]:
    """As if dealt one at a time, most men first, passing over those with none left."""
    shares = dict(standing)
    dealing = _most_first(standing)
    while dealing and standing[dealing[-1]] * len(dealing) <= loss:
        loss -= standing[dealing.pop()]  # wiped out, so its share stays all that it has
    for position, key in enumerate(dealing):
        shares[key] = loss // len(dealing) + (position < loss % len(dealing))
    return shares


def _most_first(standing: Mapping[Key, int]) -> list[Key]:
    return sorted(standing, key=lambda key: (-standing[key], key))
