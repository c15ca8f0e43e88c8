"""Rolls as posts for a forum."""

from collections.abc import Iterable, Iterator

from battles.posts.blocks import Block, Heading, Line, Link, Section
from battles.posts.rolls import roll_blocks
from battles.rolls.models import Roll
from battles.selectors.beacons import beacon_blocks


def post_of(roll: Roll) -> list[Section]:
    return [list(_told(roll))]


def post_of_several(rolls: Iterable[Roll], first_url: str) -> list[Section]:
    told = (
        [*_told(it), *[Line(f"The proof's digest: {it.digest}")] * it.is_rolled] for it in rolls
    )
    return [*told, [Link("On the site", first_url)]]


def _told(roll: Roll) -> Iterator[Block]:
    who = f", as {roll.character_name}" if roll.character_name else ""
    table = f", on {roll.table_name}" if roll.table_name else ""
    yield Heading(f"{roll}{who}{table}")
    if roll.is_rolled:
        yield from roll_blocks(roll.rolled, roll.skill_name or "skill")
    else:
        yield Line("{expression} {label}".format_map(roll.rolled_data).strip())
    yield from beacon_blocks(roll)
    if roll.struck_by:
        yield Line("Staff struck out its words.")
