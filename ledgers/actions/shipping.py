from typing import Any

from django import forms

from ledgers.access import require_command, require_passenger_or_captain
from ledgers.actions.base import LedgerAction
from ledgers.models import Force, House
from ledgers.selectors.forces import fleets_beside
from ledgers.services import shipping
from warroom.accounts.viewer import Viewer
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import Pick, PickMany, Reason, offer
from warroom.world.models import World


class Board(LedgerAction[Force]):
    """The army then sails wherever the fleet is moved. If it is too large, split it first."""

    route = "forces/<int:pk>/board/"
    model = Force
    heading = "Put {subject} aboard"
    button = "Board"

    fleet = Pick(Force.objects.all())

    def permit(self) -> None:
        require_command(self.actor, self.subject)

    def prepare(self) -> None:
        per_ship = World.load().rulings.men_per_ship
        offer(
            self.fields["fleet"],
            fleets_beside(Viewer(self.actor), self.subject),
            lambda fleet: f"{fleet} (room for {fleet.ships * per_ship - fleet.men_aboard:,})",
        )

    def perform(self, data: dict[str, Any]) -> Done:
        shipping.board(actor=self.actor, army=self.subject, **data)
        return Done.at(data["fleet"], f"{self.subject} is aboard.")


class GoAshore(LedgerAction[Force]):
    """A landing counts as an arrival."""

    route = "forces/<int:pk>/land/"
    model = Force
    heading = "Land {subject}"
    button = "Land"

    def permit(self) -> None:
        require_passenger_or_captain(self.actor, self.subject)

    def perform(self, data: dict[str, Any]) -> Done:
        shipping.go_ashore(actor=self.actor, army=self.subject)
        return Done.at(self.subject, f"{self.subject} is ashore at {self.subject.place}.")


class OfferPassage(LedgerAction[Force]):
    """The armies of these Houses may board it."""

    route = "forces/<int:pk>/passage/"
    model = Force
    heading = "Offer passage on {subject}"

    houses = PickMany(House.objects.all(), to_field_name="slug")

    def permit(self) -> None:
        require_command(self.actor, self.subject)

    def prepare(self) -> None:
        self.initial["houses"] = list(self.subject.passage_for.all())
        offer(self.fields["houses"], House.objects.exclude(pk=self.subject.house_id))

    def perform(self, data: dict[str, Any]) -> Done:
        shipping.offer_passage(actor=self.actor, fleet=self.subject, **data)
        return Done.at(self.subject, "Saved.")


class HoldLanding(StaffAction[Force]):
    """Nobody lands from it until it has fought a sea battle, or you lift this."""

    route = "forces/<int:pk>/hold-landing/"
    model = Force
    heading = "Landings from {subject}"

    landing_waits = forms.BooleanField(label="They must wait for a sea battle", required=False)
    reason = Reason()

    def prepare(self) -> None:
        self.initial.setdefault("landing_waits", self.subject.landing_waits)

    def perform(self, data: dict[str, Any]) -> Done:
        shipping.hold_landing(actor=self.actor, fleet=self.subject, **data)
        state = "wait for a sea battle" if data["landing_waits"] else "may go ahead"
        return Done.at(self.subject, f"Its landings {state}.")
