"""Staff's forms for what no tally reads: a topic's details, its secrecy, and deadlines."""

from typing import Any

from django import forms
from django.urls import reverse

from battles.actions.base import TopicAction
from battles.actions.lineups import captain_field, offer_captains
from battles.models import Topic
from battles.rules.sides import SIDES
from battles.services import deadlines, lineups, secrecy
from ledgers.models import Place
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import Duration, Line, Link, Pick, Reason
from warroom.world.models import World


class EditTopic(StaffAction[Topic], TopicAction[Topic]):
    """None of this changes the tally."""

    route = "topics/<int:pk>/edit/"
    model = Topic
    heading = "Captains and details"

    title = Line(max_length=120)
    thread_url = Link(label="Forum thread")
    attacker_captain = captain_field("attacker", "Nobody: staff act for the side")
    defender_captain = captain_field("defender", "Nobody: staff act for the side")
    attacker_retreats_to = Pick(
        Place.objects.all(), required=False, empty_label="Where it came from"
    )
    defender_retreats_to = Pick(
        Place.objects.all(), required=False, empty_label="Where it came from"
    )
    reason = Reason()

    def prepare(self) -> None:
        self.start_from(self.topic)
        offer_captains(self, [force for side in SIDES for force in self.topic.forces_on(side)])
        for party in self.topic.parties.all():
            self.initial[f"{party.side}_captain"] = party.captain
            self.initial[f"{party.side}_retreats_to"] = party.retreat_to

    def perform(self, data: dict[str, Any]) -> Done:
        captains = {side: data.pop(f"{side}_captain") for side in SIDES}
        retreats = {side: data.pop(f"{side}_retreats_to") for side in SIDES}
        lineups.edit_topic(
            actor=self.actor, topic=self.topic, captains=captains, retreats=retreats, **data
        )
        return self.done("Saved.")


class CallOff(StaffAction[Topic], TopicAction[Topic]):
    """For a topic that was opened by mistake. It stays listed, and its forces are free again."""

    route = "topics/<int:pk>/call-off/"
    model = Topic
    heading = "Call off {subject}"
    button = "Call it off"

    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        lineups.call_off(actor=self.actor, topic=self.topic, **data)
        return self.done()


class HideTopic(StaffAction[Topic], TopicAction[Topic]):
    """Only staff and those who take part see a hidden topic, its retreats and what it posts."""

    route = "topics/<int:pk>/hide/"
    model = Topic
    heading = "Hide {subject}?"
    template = "battles/hide_topic.html"

    is_hidden = forms.NullBooleanField(
        label="Hidden", widget=forms.HiddenInput, required=False, help_text="True if left out."
    )
    reason = Reason()

    def prepare(self) -> None:
        self.initial["is_hidden"] = not self.topic.is_hidden

    def page_heading(self) -> str:
        return f"Make {self.topic} public?" if self.topic.is_hidden else super().page_heading()

    def perform(self, data: dict[str, Any]) -> Done:
        hides = data.pop("is_hidden") is not False
        secrecy.hide_topic(actor=self.actor, topic=self.topic, is_hidden=hides, **data)
        return self.done(f"The topic is {'hidden' if hides else 'public'}.")


class SetDeadline(StaffAction[None]):
    """A player is reminded at half the time, and flagged to staff once it is up."""

    route = "deadline/"
    heading = "The deadline for players"

    deadline = Duration(help_text="Such as 48 hours. Time in a pause does not count.")
    rolls_when_late = forms.BooleanField(
        label="The site rolls for a captain who is late",
        required=False,
        help_text="One roll each time. Nobody is ever made to confirm, retreat or surrender.",
    )

    def prepare(self) -> None:
        self.start_from(World.load())

    def perform(self, data: dict[str, Any]) -> Done:
        deadlines.set_deadline(actor=self.actor, **data)
        return Done("The deadline is saved.", reverse("staff-desk"))
