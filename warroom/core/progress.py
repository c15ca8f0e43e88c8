"""Progress bars for long commands. They go to stderr, and only if that is a terminal."""

import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import Protocol, TypeVar

Item = TypeVar("Item")


class Tracker(Protocol):
    """How work that a command and a page share tells of its progress. `with_progress` is one."""

    def __call__(self, items: Collection[Item], label: str, /) -> Iterable[Item]: ...


def untracked(items: Collection[Item], label: str) -> Iterable[Item]:
    return items


_WITH_TOTAL = "{desc}: {percentage:3.0f}%|{bar}| {n:,}/{total:,} [{elapsed}<{remaining}]"
_WITHOUT_TOTAL = "{desc}: {n:,} [{elapsed}]"


@contextmanager
def progress_bar(label: str, total: int | None = None) -> Iterator[Callable[[int], object]]:
    """Show a bar while the block runs, and give it a function that adds steps done."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda steps: None
        return
    from tqdm import tqdm  # here, so that only a terminal pays for the import

    layout = _WITH_TOTAL if total else _WITHOUT_TOTAL
    # The bar is wiped at the end, which leaves the terminal with what a pipe would get.
    with tqdm(desc=label, total=total, bar_format=layout, leave=False, miniters=1) as bar:
        yield bar.update


def with_progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """Yield the items, and move a bar on as each is finished with."""
    if total is None and isinstance(items, Sized):
        total = len(items)
    with progress_bar(label, total) as advance:
        for item in items:
            yield item
            advance(1)
