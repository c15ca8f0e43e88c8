"""All that one reader sees on the map on one day."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet

from battles.access import visible_topics
from battles.models import Party, Topic, War
from battles.selectors.wars import topics_of
from ledgers.models import Day
from ledgers.selectors.map.pieces import Piece, pieces_for
from warroom.accounts.viewer import Viewer
from warroom.world.models import World


@dataclass(frozen=True)
class Situation:
    viewer: Viewer
    day: Day | None = None  # as it ended; None is now
    war: War | None = None

    @cached_property
    def days_ended(self) -> int:
        return World.load().day

    @cached_property
    def pieces(self) -> list[Piece]:
        return self.pieces_among(None)

    def pieces_among(self, forces: Collection[int] | None) -> list[Piece]:
        """A war's map leaves out the armies and fleets of Houses that have no part in it."""
        pieces = pieces_for(self.viewer, self.day, forces)
        if self.war is None:
            return pieces
        houses = houses_at_war(self.viewer, self.war)
        return [it for it in pieces if it.holds_castle or it.house_id in houses]

    @property
    def topics(self) -> QuerySet[Topic]:
        """Those that were open at some time in the day."""
        topics = topics_of(self.viewer, self.war) if self.war else visible_topics(self.viewer)
        if eve := Day.objects.filter(number=self._number - 1).first():
            topics = topics.filter(Q(state__in=Topic.OPEN) | Q(finished_at__gt=eve.due_at))
        if self.day:
            topics = topics.filter(at__lte=self.day.due_at)
        return topics.exclude(state=Topic.State.VOID)

    @property
    def _number(self) -> int:
        return self.day.number if self.day else self.days_ended + 1


def houses_at_war(viewer: Viewer, war: War) -> set[int]:
    parties = Party.objects.filter(topic__in=topics_of(viewer, war))
    return {
        *war.first_houses.values_list("pk", flat=True),
        *war.second_houses.values_list("pk", flat=True),
        *parties.values_list("house", flat=True),
    }
