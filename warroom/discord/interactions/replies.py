"""An answer in bare words, and how it is made safe and short enough for Discord."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from battles.posts.blocks import Block, Heading, Line, Strong, Table
from battles.posts.styles import STYLES
from warroom.discord.buttons import Component, clipped, length
from warroom.notices.discord import NO_PINGS, Json

MOST = 2_000
_LONGEST_LINE = 300  # escaping can double it
_MORE = "… The rest is on the site."


@dataclass(frozen=True)
class Reply:
    blocks: Sequence[Block]
    rows: Sequence[Component] = ()
    is_public: bool = False
    footer: Sequence[Block] = ()  # kept when the blocks above it must be cut short
    is_final: bool = True  # or it says only that something is awaited

    @classmethod
    def saying(cls, words: str, rows: Sequence[Component] = ()) -> Self:
        return cls([Line(words)], rows)

    def after(self, words: str) -> Self:
        return replace(self, blocks=[Strong(words), *self.blocks]) if words else self

    def message(self) -> Json:
        footer = written(self.footer, MOST // 2)
        content = "\n\n".join(
            filter(None, [written(self.blocks, MOST - length(footer) - 2), footer])
        )
        return {"content": content, "components": [*self.rows], **NO_PINGS}


def written(blocks: Iterable[Block], most: int) -> str:
    """Whole lines are dropped, since half of one would leave its markup open."""
    text = ""
    for block in blocks:
        for line in block.as_lines() if isinstance(block, Table) else [block]:
            gap = "\n\n" if isinstance(line, Heading) else "\n"
            assert isinstance(line, Line)  # a link is a button here
            longer = text + gap + STYLES["discord"].write(_short(line))
            if length(longer) > most - len(_MORE) - 1:
                return f"{text}\n{_MORE}".strip()
            text = longer
    return text.strip()


def _short(line: Line) -> Line:
    return replace(line, text=clipped(line.text, _LONGEST_LINE))
