"""Forms for a movement that is on its way."""

from typing import Any

from django import forms

from ledgers.access import require_command
from ledgers.actions.base import LedgerAction
from ledgers.actions.movements import ArrivalFields
from ledgers.models import Movement, Place
from ledgers.selectors.forces import places_open_to
from ledgers.services import marches
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import Pick, Reason, offer


class Halt(StaffAction[Movement]):
    """The movement ends now, at the place that you name."""

    route = "movements/<int:pk>/halt/"
    model = Movement
    heading = "Halt {subject}"
    button = "Halt it"

    place = Pick(Place.objects.all(), label="At")
    reason = Reason()

    def prepare(self) -> None:
        self.initial["place"] = self.subject.origin
        offer(self.fields["place"], places_open_to(self.subject.force))

    def perform(self, data: dict[str, Any]) -> Done:
        marches.halt(actor=self.actor, movement=self.subject, **data)
        return Done.at(self.subject, f"It has stopped at {data['place']}.")


class Intercept(Halt):
    """It ends at the place that you name, and counts as an accepted movement to it."""

    route = "movements/<int:pk>/intercept/"
    heading = "Intercept {subject}"
    button = "Intercept it"

    def perform(self, data: dict[str, Any]) -> Done:
        marches.intercept(actor=self.actor, movement=self.subject, **data)
        return Done.at(self.subject, "It is caught. Open the battle once everyone is there.")


class Redirect(StaffAction[Movement], ArrivalFields):
    route = "movements/<int:pk>/redirect/"
    model = Movement
    heading = "Redirect {subject}"
    field_order = ["destination"]

    destination = Pick(Place.objects.all(), label="To")
    reason = Reason()

    def prepare(self) -> None:
        self.prepare_arrival()
        self.initial["destination"] = self.subject.destination
        offer(self.fields["destination"], places_open_to(self.subject.force))

    def perform(self, data: dict[str, Any]) -> Done:
        self.settle_arrival(data)
        marches.redirect(actor=self.actor, movement=self.subject, **data)
        return Done.at(self.subject, f"It is bound for {data['destination']}.")


class AskForRecall(LedgerAction[Movement]):
    """If staff agree, it turns round. The way back takes as long as it has been gone."""

    route = "movements/<int:pk>/recall/"
    model = Movement
    heading = "Ask to recall {subject.force}"
    button = "Ask staff"

    def permit(self) -> None:
        require_command(self.actor, self.subject.force)

    def perform(self, data: dict[str, Any]) -> Done:
        marches.ask_for_recall(actor=self.actor, movement=self.subject)
        return Done.at(self.subject, "Staff have your request.")


class AnswerRecall(StaffAction[Movement]):
    route = "movements/<int:pk>/answer-recall/"
    model = Movement
    heading = "Recall {subject.force}?"

    granted = forms.BooleanField(label="It turns back", required=False)

    def perform(self, data: dict[str, Any]) -> Done:
        marches.answer_recall(actor=self.actor, movement=self.subject, **data)
        return Done.at(self.subject, "It has turned back." if data["granted"] else "It goes on.")
