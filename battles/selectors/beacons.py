"""What posts say of the beacon."""

from collections.abc import Iterator

from battles.models import UsesBeacon
from battles.posts.blocks import Block, Line, Strong


def beacon_flags(subject: UsesBeacon) -> Iterator[Block]:
    """That the dice wait for it, or had to do without it."""
    if (beacon := subject.beacon) and (beacon.is_awaited or beacon.skipped_because):
        yield Strong(beacon.in_words)


def beacon_seal(subject: UsesBeacon) -> Iterator[Block]:
    if (beacon := subject.beacon) and beacon.round and not any(beacon_flags(subject)):
        yield Line(beacon.in_words)


def beacon_blocks(subject: UsesBeacon) -> list[Block]:
    return [*beacon_flags(subject), *beacon_seal(subject)]
