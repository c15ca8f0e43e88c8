from typing import Any

from django import forms

from battles.models import Beacon
from battles.services.beacons import late_beacons, skip_beacon
from warroom.core.words import counted
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import Reason


class SkipBeacon(StaffAction[Beacon]):
    """The site keeps asking the relays, and goes on by itself when one answers.

    Without the beacon, whoever can read the database could have chosen these dice. Their page,
    their proof and their posts will say so for good, with your reason.
    """

    route = "beacons/<int:pk>/skip/"
    model = Beacon
    heading = "Go on without the beacon: {subject}"
    button = "Go on without it"

    reason = Reason()
    and_the_rest = forms.BooleanField(required=False)

    def is_visible(self) -> bool:
        return self.subject.round is not None

    def prepare(self) -> None:
        field, others = self.fields["and_the_rest"], late_beacons().exclude(pk=self.subject.pk)
        if count := others.count():
            field.label = (
                f"Do the same for the {counted(count, 'other')} that no relay has answered"
            )
        else:
            field.widget = forms.HiddenInput()

    def perform(self, data: dict[str, Any]) -> Done:
        skip_beacon(actor=self.actor, beacon=self.subject, **data)
        return Done.at(self.subject, "It goes on without the beacon.")
