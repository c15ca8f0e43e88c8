"""What a post is made of. Blocks hold bare text: only a style adds markup, and it escapes all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Line:
    text: str


@dataclass(frozen=True)
class Heading(Line):
    pass


@dataclass(frozen=True)
class Strong(Line):
    pass


@dataclass(frozen=True)
class Table:
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    def as_lines(self) -> list[Line]:
        """For a forum with no tables."""
        names = [name.lower() for name in self.header[1:]]
        return [
            Line(f"{first}: " + ", ".join(map(" ".join, zip(names, rest, strict=True))))
            for first, *rest in self.rows
        ]


@dataclass(frozen=True)
class Link:
    label: str
    url: str  # the site's own, never a member's


Block = Line | Table | Link
Section = Sequence[Block]  # kept in one part if it fits


def broken_up(block: Block) -> Sequence[Block]:
    """Smaller blocks that say the same."""
    if isinstance(block, Link):
        return [Line(f"{block.label}: {block.url}")]
    if isinstance(block, Table):
        if not (half := len(block.rows) // 2):
            return block.as_lines()
        return [replace(block, rows=rows) for rows in (block.rows[:half], block.rows[half:])]
    half = len(block.text) // 2
    cut = block.text.rfind(" ", half // 2, half) + 1 or half
    return [replace(block, text=text) for text in (block.text[:cut], block.text[cut:])]
