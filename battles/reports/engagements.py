"""An engagement as sections of a post. It reads only what the topic's page shows to everyone."""

from collections.abc import Iterator

from battles.models import Engagement, TallyVersion, Turn
from battles.posts import fights
from battles.posts.blocks import Block, Heading, Line, Section, Strong
from battles.selectors.beacons import beacon_flags, beacon_seal

Stage = Engagement.Stage


def whole(engagement: Engagement) -> Iterator[Section]:
    if engagement.nature.has_turns:
        tally_versions = engagement.tallies.in_bulk()
        last_tally_version = None
        for turn in engagement.turns.all():
            turn.tally_version = tally_versions[turn.tally_version_id]
            if turn.tally_version != last_tally_version:
                yield tally_section(last_tally_version := turn.tally_version)
            yield turn_section(turn)
        if engagement.tally_version != last_tally_version:
            yield tally_section(engagement.tally_version)
    yield result_section(engagement)


def tally_section(drawn: TallyVersion) -> Section:
    since = f", from turn {drawn.first_turn}" * (drawn.first_turn > 1)
    versions = drawn.engagement.tallies.filter(first_turn=drawn.first_turn).exclude(change="")
    opening = drawn.engagement.opening(drawn.tally, drawn.first_turn)
    return [
        Heading(f"The tally, version {drawn.version}{since}"),
        *(Line(f"Before turn {it.first_turn}, {it.change}.") for it in versions),
        *fights.tally_blocks(drawn.tally, drawn.engagement.rules, opening),
    ]


def turn_section(turn: Turn) -> Section:
    # Marked on the turn too, since the head of a long post is in another part.
    marks = ["dice typed in"] * turn.engagement.typed_dice
    marks += ["battle corrected"] * (turn.engagement.revision > 1)
    heading = f"Turn {turn.number}" + f" ({', '.join(marks)})" * bool(marks)
    return [Heading(heading), *fights.turn_blocks(turn.tally_version.tally, turn.record)]


def result_section(engagement: Engagement) -> Section:
    heading = Heading(f"{engagement.name}: the result")
    if not engagement.outcome or engagement.stage == Engagement.Stage.VOID:
        return [Line(f"{engagement.name}: {engagement.get_stage_display().lower()}.")]
    return [heading, *engagement.nature.result_blocks(engagement)]


def flags(engagement: Engagement) -> Iterator[Block]:
    """What a reader must know before trusting the dice."""
    if engagement.typed_dice:
        yield Strong("Dice typed in by staff from the forum: the site cannot prove them.")
    yield from beacon_flags(engagement)
    for old in engagement.revisions.all():
        yield Strong(f"Corrected by {old.actor_name}, knowing the dice: {old.changes}.")
        yield Line(f"The reason given: {old.reason}")


def seal(engagement: Engagement) -> Iterator[Block]:
    if not engagement.typed_dice:
        yield Line(f"Commitment: {engagement.commitment}")
    yield from beacon_seal(engagement)
    if digest := engagement.digest:
        yield Line(f"Proof digest: {digest}")
