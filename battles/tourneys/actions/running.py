"""What a host, or staff, do once a tourney is announced."""

from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone

from battles.tourneys import access
from battles.tourneys.models import Tourney
from battles.tourneys.services import hosting, playing
from battles.tourneys.views.tourneys import page_about
from warroom.web.actions import Action, Done, StaffAction
from warroom.web.fields import Moment, Reason, Seen
from warroom.world.models import World

TOURNEY = "tourneys/<int:pk>/"


class HostAction(Action[Tourney]):
    model = Tourney
    stale_page = staticmethod(page_about)

    def permit(self) -> None:
        access.require_runs(self.actor, self.subject)


class StartTourney(HostAction):
    """The draw is made now. If it has no time between rounds, it is all played now too."""

    route = TOURNEY + "start/"
    heading = "Close the entries to {subject}?"
    button = "Close them and draw"

    def perform(self, data: dict[str, Any]) -> Done:
        playing.start(actor=self.actor, tourney=self.subject)
        return Done.at(self.subject, "")


class PlayTourney(HostAction):
    """Without waiting for the clock."""

    route = TOURNEY + "play/"
    heading = "Play the next round of {subject}"
    button = "Play"

    round_number = Seen()
    to_the_end = forms.BooleanField(label="Play every round that is left", required=False)

    def prepare(self) -> None:
        self.initial.setdefault("round_number", self.subject.next_round)

    def perform(self, data: dict[str, Any]) -> Done:
        playing.play(actor=self.actor, tourney=self.subject, **data)
        return Done.at(self.subject, "")


class PostponeTourney(HostAction):
    """All who have entered are told."""

    route = TOURNEY + "closing-time/"
    heading = "When do the entries to {subject} close?"

    closes_at = Moment(label="Entries close")

    def prepare(self) -> None:
        zone = World.load().time_zone
        self.initial["closes_at"] = timezone.make_naive(self.subject.closes_at, ZoneInfo(zone))
        self.fields["closes_at"].help_text = f"In the world's time, {zone}."

    def perform(self, data: dict[str, Any]) -> Done:
        hosting.postpone(actor=self.actor, tourney=self.subject, **data)
        return Done.at(self.subject, "The closing time is saved.")


class CallOffTourney(HostAction):
    """The prizes go back to the host."""

    route = TOURNEY + "call-off/"
    heading = "Call off {subject}?"
    button = "Call it off"

    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        hosting.call_off(actor=self.actor, tourney=self.subject, **data)
        return Done.at(self.subject, "")


class VoidTourney(StaffAction[Tourney], HostAction):
    """The prizes go back to the host, its wounds are lifted, and its dead live again."""

    route = TOURNEY + "void/"
    heading = "Void {subject}?"
    button = "Void it"

    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        hosting.void_tourney(actor=self.actor, tourney=self.subject, **data)
        return Done.at(self.subject, "The tourney is void.")
