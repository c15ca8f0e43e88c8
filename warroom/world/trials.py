"""Trying a write to see what it would do."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction


@dataclass
class Trial:
    is_kept: bool = False


@contextmanager
def trial() -> Iterator[Trial]:
    """What is written inside is rolled back, unless the block sets `is_kept` and raises nothing.

    Rows in memory keep their changes, so `reread` any that are used afterwards.
    """
    with transaction.atomic():
        tried = Trial()
        yield tried
        if not tried.is_kept:
            transaction.set_rollback(True)
