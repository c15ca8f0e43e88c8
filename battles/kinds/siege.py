"""A siege: a topic that lasts for days, with any number of engagements."""

from collections.abc import Iterator, Mapping
from typing import Any

from battles.kinds.table import TopicKind, kinds_with_turns, register
from battles.models import Engagement, Topic
from battles.posts.blocks import Heading, Section, Strong
from battles.reports import engagements, sieges
from battles.reports.captives import captives_of
from battles.reports.topics import framed, told_in_passing
from battles.rules.sides import Ending, Side
from battles.selectors.sieges import Siege
from battles.selectors.topics import entries_posted
from battles.selectors.waiting import rolls_awaited
from battles.services.closing import after_siege_battle
from battles.services.lineups import Lineup
from battles.services.sieges import allow, open_siege
from battles.services.starvation import end_if_starved
from ledgers.models import Force, Place
from ledgers.services.journal import Journal
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer


class AtTheGates(TopicKind):
    name, label = "siege", "Siege"
    outlasts_its_fights = True
    why_not_on_its_way = "has not yet arrived at the gates"

    def open(
        self, actor: Member, place: Place, lineups: Mapping[Side, Lineup], **details: object
    ) -> Topic:
        return open_siege(actor=actor, place=place, lineups=lineups, **details)

    def why_unfit(self, force: Force) -> str:
        if force.is_fleet:
            return "is a fleet, and this battle is on land"
        return "" if force.men or force.is_garrison else "has no men"

    def require_parley(self, topic: Topic) -> None:
        allow(Siege(topic).why_not_now())

    def after_turn(self, battle: Engagement) -> None:
        end_if_starved(battle)

    def after_battle(self, journal: Journal, battle: Engagement, ending: Ending) -> None:
        after_siege_battle(battle, journal, ending)

    def whole_post(self, topic: Topic, site: str) -> list[Section]:
        return framed(topic, site, _sections(topic))

    def shown(self, topic: Topic, viewer: Viewer) -> dict[str, Any]:
        siege = Siege(topic)
        return {
            "body": "battles/parts/siege.html",
            "siege": siege,
            "prospect": siege.prospect(viewer),
            "moves": siege.moves(viewer),
            "awaited": rolls_awaited(topic),
            "entries": entries_posted(viewer, topic),
        }


def _sections(topic: Topic) -> Iterator[Section]:
    for day, events in sorted(sieges.events_by_day(topic).items()):
        yield sieges.day_section(topic, day, events)
    yield from told_in_passing(topic)
    for battle in topic.engagements.filter(kind__in=kinds_with_turns()):
        yield [Heading(f"{battle.name}, turn by turn"), *engagements.flags(battle)]
        yield from engagements.whole(battle)
        yield [*engagements.seal(battle)]
    if topic.outcome:
        yield [Strong(topic.outcome)]
    yield from captives_of(topic)


register(AtTheGates())
