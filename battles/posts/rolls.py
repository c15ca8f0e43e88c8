"""A free roll, for a post."""

from collections.abc import Iterator

from battles.posts.blocks import Block, Line, Strong
from battles.rules.rolls.rolling import Fallen, Rolled


def roll_blocks(rolled: Rolled, skill_name: str = "skill") -> Iterator[Block]:
    skill = f", {skill_name} {rolled.skill:+}" if rolled.skill else ""
    yield Line(f"{rolled.expression}{skill}: {'; '.join(map(_fallen, rolled.handfuls))}")
    yield Strong(f"{rolled.label or 'Total'}: {rolled.total:,}")
    if rolled.outcome:
        yield Strong(rolled.outcome)


def _fallen(handful: Fallen) -> str:
    return ", ".join(str(face) if counts else f"({face} dropped)" for face, counts in handful.each)
