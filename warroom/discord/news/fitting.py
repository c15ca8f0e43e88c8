"""Blocks as one of Discord's messages."""

from collections.abc import Iterable, Sequence

from django.conf import settings

from battles.posts.blocks import Block, Link, Section
from battles.posts.splitting import size_of, write_post
from battles.posts.styles import STYLES

STYLE = STYLES["discord"]
_CUT = "\n…"


def fitted(body: Iterable[Block], foot: Sequence[Block] = ()) -> str:
    """The body is cut short if it must be. The foot, of the site's own words, never is."""
    ending = "".join(f"\n{STYLE.write(block)}" for block in foot)
    assert STYLE.limit is not None
    first, *rest = write_post([list(body)], STYLE.limited_to(STYLE.limit - size_of(_CUT + ending)))
    return first + _CUT * bool(rest) + ending


def link_to(path: str, label: str) -> Section:
    return [Link(label, settings.SITE_URL + path)] if settings.SITE_URL else []
