"""Fitting a post into a forum's limit."""

from collections.abc import Iterable, Iterator
from math import inf

from battles.posts.blocks import Block, Section, broken_up
from battles.posts.styles import Style

MIN_LIMIT = 500


def size_of(text: str) -> int:
    """The most that any forum counts: bytes, with a line's end as a browser sends it."""
    return len(text.encode()) + text.count("\n")


def write_post(sections: Iterable[Section], style: Style) -> list[str]:
    """The parts. They split between sections, and within one only if it cannot fit alone."""
    room = style.limit - size_of(style.frame.format("")) if style.limit else inf
    pieces = (
        piece
        for section in sections
        for piece in _pack((it for block in section for it in _fit(block, style, room)), "\n", room)
    )
    return [style.frame.format(part.strip()) for part in _pack(pieces, "\n\n", room)]


def _fit(block: Block, style: Style, room: float) -> Iterator[str]:
    if size_of(text := style.write(block)) <= room:
        yield text
    else:
        for smaller in broken_up(block):
            yield from _fit(smaller, style, room)


def _pack(texts: Iterable[str], joint: str, room: float) -> Iterator[str]:
    held: list[str] = []
    used = 0
    for text in texts:
        if held and used + size_of(text) > room:
            yield joint.join(held)
            held, used = [], 0
        held.append(text)
        used += size_of(text + joint)
    if held:
        yield joint.join(held)
