"""Cards that this process has drawn, and the least work that shows one to be still true."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from django.core.cache.backends.locmem import LocMemCache

from battles.cards import painting
from battles.cards.readings import Query, condensed, digest_of_rows, noting_queries
from warroom.web.heavy import lanes
from warroom.world.lock import current_stamp

MAX_KEPT = 500

kept = LocMemCache("cards", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": MAX_KEPT}})


@dataclass(frozen=True)
class Card:
    png: bytes
    etag: str  # of the drawing alone, so every process gives the same
    stamp: int  # the world's, when it was last known to be true
    queries: list[Query]
    rows: bytes | None  # a digest of what those gave, or None if a write came between them


def present_card(key: str, compose: Callable[[], str]) -> Card:
    """`compose` gives the SVG. It must read nothing but the database, and not even the time."""
    last: Card | None = kept.get(key)
    stamp = current_stamp()
    if last and last.stamp == stamp:
        return last
    if last and last.rows == digest_of_rows(last.queries):
        kept.set(key, card := replace(last, stamp=stamp))
        return card
    # By the stamp, as a drawing that began before the last write may be out of date.
    drawn: Card = lanes.CARDS.run_once(
        (key, stamp), partial(_draw, compose, last), partial(kept.set, key)
    )
    return drawn


def _draw(compose: Callable[[], str], last: Card | None) -> Card:
    stamp = current_stamp()
    with noting_queries() as noted:
        svg = compose()
    queries = list(condensed(noted))
    rows = digest_of_rows(queries)
    is_of_one_moment = current_stamp() == stamp
    etag = f'"{hashlib.sha256(svg.encode()).hexdigest()[:32]}"'
    png = last.png if last and last.etag == etag else painting.paint(svg)
    return Card(png, etag, stamp, queries, rows if is_of_one_moment else None)
