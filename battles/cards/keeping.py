"""Cards that this process has drawn, and the least work that shows one to be still true."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from threading import BoundedSemaphore, Lock

from django.core.cache.backends.locmem import LocMemCache

from battles.cards import painting
from battles.cards.readings import Query, digest_of_rows, noting_queries
from warroom.world.lock import current_stamp

MAX_KEPT = 500
MAX_WAITING = 8  # of a server's 12 threads. A browser asks for 6 pictures at once

kept = LocMemCache("cards", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": MAX_KEPT}})
_queue, _easel = BoundedSemaphore(MAX_WAITING), Lock()


class Busy(Exception):
    """Too many requests are waiting for a card to be drawn."""


@dataclass(frozen=True)
class Card:
    png: bytes
    etag: str  # of the drawing alone, so every process gives the same
    stamp: int  # the world's, when it was last known to be true
    queries: list[Query]
    rows: bytes | None  # a digest of what those gave, or None if a write came between them


def present_card(key: str, compose: Callable[[], str]) -> Card:
    """`compose` gives the SVG. It must read nothing but the database, and not even the time."""
    return _still_true(key) or _drawn(key, compose)


def _still_true(key: str) -> Card | None:
    card: Card | None = kept.get(key)
    if card is None or card.stamp == (stamp := current_stamp()):
        return card
    if card.rows != digest_of_rows(card.queries):
        return None
    kept.set(key, card := replace(card, stamp=stamp))
    return card


def _drawn(key: str, compose: Callable[[], str]) -> Card:
    with _at_the_easel():
        stamp, last = current_stamp(), kept.get(key)
        if isinstance(last, Card) and last.stamp == stamp:  # drawn while this request waited
            return last
        with noting_queries() as queries:
            svg = compose()
        rows = digest_of_rows(queries)
        is_of_one_moment = current_stamp() == stamp
        etag = f'"{hashlib.sha256(svg.encode()).hexdigest()[:32]}"'
        png = last.png if last and last.etag == etag else painting.paint(svg)
        kept.set(key, card := Card(png, etag, stamp, queries, rows if is_of_one_moment else None))
        return card


@contextmanager
def _at_the_easel() -> Iterator[None]:
    if not _queue.acquire(blocking=False):
        raise Busy
    try:
        with _easel:
            yield
    finally:
        _queue.release()
