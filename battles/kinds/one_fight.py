"""A topic that is one engagement, of the kind that has its name, and ends with it."""

from collections.abc import Mapping
from typing import Any

from battles.kinds.table import TopicKind
from battles.models import Engagement, Topic
from battles.posts.blocks import Section, Strong
from battles.reports import engagements
from battles.reports.captives import captives_of
from battles.reports.topics import framed, told_in_passing
from battles.rules.sides import Ending, Side
from battles.selectors.topics import engagement_shown
from battles.services.closing import close_topic
from battles.services.defeats import LOT_OF_THE_BEATEN
from battles.services.lineups import Lineup, open_topic
from ledgers.models import Force, Place
from ledgers.services.journal import Journal
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal


class OneFight(TopicKind):
    def open(
        self, actor: Member, place: Place, lineups: Mapping[Side, Lineup], **details: object
    ) -> Topic:
        return open_topic(actor=actor, place=place, lineups=lineups, kind=self.name, **details)

    def why_unfit(self, force: Force) -> str:
        if force.is_fleet:
            return "is a fleet, and this battle is on land"
        return "" if force.men else "has no men"

    def require_parley(self, topic: Topic) -> None:
        if topic.engagements.all()[0].has_rolled:
            raise Refusal.stale("The dice are rolling, so the time for terms is past.")

    def after_battle(self, journal: Journal, battle: Engagement, ending: Ending) -> None:
        close_topic(battle.topic, journal, ending, LOT_OF_THE_BEATEN[ending.how], battle.outcome)

    def whole_post(self, topic: Topic, site: str) -> list[Section]:
        fight = topic.engagements.all()[0]
        body = [*told_in_passing(topic), *engagements.whole(fight)]
        if topic.state == Topic.State.VOID or topic.outcome not in ("", fight.outcome):
            body.append([Strong(topic.outcome)])
        return framed(topic, site, [*body, *captives_of(topic)], fight)

    def shown(self, topic: Topic, viewer: Viewer) -> dict[str, Any]:
        return engagement_shown(topic.engagements.all()[0], viewer)
