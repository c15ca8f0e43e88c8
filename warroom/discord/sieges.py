"""A siege between its fights, as a command and a channel both tell it."""

from collections.abc import Iterator

from battles.models import Topic
from battles.posts.blocks import Block, Line, Strong
from battles.reports import engagements
from battles.reports.sieges import events_by_day
from battles.selectors.sieges import Siege
from battles.selectors.waiting import next_steps
from warroom.core.words import amount_of
from warroom.world.models import World


def at_the_gates(topic: Topic) -> Iterator[Block]:
    """With the dice of the last fight, if that was today."""
    camps = Siege(topic).camps()
    for party, _, men in camps:
        where = "at the gates" if party.on == "attacker" else "inside"
        yield Strong(f"{party}: {amount_of(men, 'men')} {where}")
    if not topic.is_paused and not next_steps(topic):
        captains = dict.fromkeys(str(party.captain or "staff") for party, *_ in camps)
        days = "No day ends until the clock runs." if World.load().stopped_at else "The days go by."
        yield Line(f"It is for {' or '.join(captains)} to move. {days}")
    today = events_by_day(topic).get(topic.days + 1, [])
    for fight in [it.engagement for it in today if it.engagement][-1:]:
        yield from engagements.result_section(fight)
