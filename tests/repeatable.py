"""Secrets in a fixed order, so that a test meets the same dice in every run."""

import os
from itertools import count
from types import SimpleNamespace

FIRST = 0xFACADE


def secrets_in_order(first=FIRST):
    """Stands in for the module `secrets` in `battles.dice.derived`."""
    numbers = count(first)
    return SimpleNamespace(token_hex=lambda size: f"{next(numbers):064x}")


def first_for_a_server():
    return FIRST + 1_000 * int(os.environ.get("WARROOM_BROWSER_SEED", "0"))
