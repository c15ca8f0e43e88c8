from typing import Any

from django import forms

from ledgers.access import require_command
from ledgers.actions.base import LedgerAction
from ledgers.actions.fields import PartForm
from ledgers.actions.ways import PickPlaces
from ledgers.models import House, Movement, Place
from ledgers.selectors.forces import places_open_to
from ledgers.selectors.routes import routes_of
from ledgers.services import movements
from ledgers.sheets.lists import PastedList, Troops, read_list, totals
from ledgers.sheets.names import house_likeness
from warroom.core.errors import Refusal
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import Line, Link, Moment, Pick, Reason, offer
from warroom.web.receipts import digest_of
from warroom.world.models import World


class RequestMovement(PartForm):
    """It sets out once it is accepted, and arrives by itself."""

    route = "forces/<int:pk>/move/"
    heading = "Move {subject}"
    button = "Ask to move"
    template = "ledgers/request_movement.html"

    destination = Pick(Place.objects.all(), label="To")
    via = PickPlaces(label="Go by", help_text="In this order.")
    avoid = PickPlaces(label="Avoid", help_text="It takes the quickest way round them.")
    troops = PastedList(
        help_text="In place of the numbers: 4,500 Stark or 2 scorpions, one a line."
    )
    troops_seen = Line(
        required=False, widget=forms.HiddenInput, help_text="The `seen` of the list's preview."
    )
    thread_url = Link(label="Forum thread")
    is_secret = forms.BooleanField(
        label="Keep it secret",
        help_text="Only your House and staff see it, until it arrives.",
        required=False,
    )
    note = Line(label="Note to staff", required=False, max_length=300)

    def permit(self) -> None:
        require_command(self.actor, self.subject)

    def prepare(self) -> None:
        super().prepare()
        places = places_open_to(self.subject)
        offer(self.fields["destination"], places, lambda place: f"{place} ({place.region})")
        on_the_roads = sorted(routes_of(self.subject), key=str)
        offer(self.fields["via"], on_the_roads)
        offer(self.fields["avoid"], on_the_roads)

    def perform(self, data: dict[str, Any]) -> Done:
        lines, seen = read_list(data.pop("troops")), data.pop("troops_seen")
        if lines:
            self._fill_from(lines, data)
            reading = [str(line) for line in lines]
            if seen != digest_of(reading):
                total = str(self.take_part(data))
                preview = {"lines": reading, "total": total, "seen": digest_of(reading)}
                return Done("", self.back_url(), preview=preview)
        is_whole = data["men"] is None and data["ships"] is None
        part = self.take_part(data)
        if is_whole and part:
            counted = "ships" if self.subject.is_fleet else "men"
            message = f"Say how many {counted} go with them (0 for none), or choose nothing at all."
            raise Refusal("how_many", message, field=counted)
        movement = movements.request_movement(
            actor=self.actor, force=self.subject, part=None if is_whole else part, **data
        )
        if movement.accepted_by_site:
            return Done.at(movement, f"The site accepted it. It takes {movement.route}.")
        return Done.at(movement, "The movement is waiting for staff.")

    def _fill_from(self, lines: list[Troops], data: dict[str, Any]) -> None:
        force, amounts = self.subject, totals(lines)
        named = {house_likeness(line.name) for line in lines} - {house_likeness(force.house.name)}
        if other := next(
            (it for it in House.objects.all() if house_likeness(it.name) in named), None
        ):
            message = f"{force} is {force.house}'s. {other} moves its own men, from its own page."
            raise Refusal("other_house", message, field="troops")
        for resource, amount in amounts.items():
            if data.get(resource) is not None or resource in data["goods"]:
                message = f"The list gives {resource}, and so does the form. Clear one of them."
                raise Refusal("given_twice", message, field="troops")
            if amount > (held := force.amounts.get(resource, 0)):
                message = f"The list has {amount:,} {resource}, and {force} has {held:,}."
                raise Refusal("not_enough", message, field="troops")
        data |= {name: amounts.pop(name) for name in ("men", "ships") if name in amounts}
        data["goods"] |= amounts


def days_field(**options: Any) -> forms.DecimalField:
    widget = forms.TextInput(attrs={"class": "number", "inputmode": "decimal"})
    options = {"min_value": 0, "max_value": Movement.MAX_DAYS, **options}
    return forms.DecimalField(decimal_places=2, widget=widget, **options)


class ArrivalFields(forms.Form):
    days = days_field(label="Days on the way", help_text="0 arrives at once.", required=False)
    arrives_at = Moment(label="Or the time of arrival", required=False)

    def prepare_arrival(self) -> None:
        self.fields["arrives_at"].help_text = f"In the realm's time, {World.load().time_zone}."
        self.fields["days"].widget.is_expected = self.fields["arrives_at"].widget.is_expected = True

    def settle_arrival(self, data: dict[str, Any]) -> None:
        """A time of arrival wins over the days, which the page may have filled in."""
        days = data.pop("days")
        if days is None and data["arrives_at"] is None:
            raise Refusal("when", "Give the days on the way, or the time of arrival.", field="days")
        data["arrives_at"] = data["arrives_at"] or movements.after_days(days)


class AcceptMovement(StaffAction[Movement], ArrivalFields):
    route = "movements/<int:pk>/accept/"
    model = Movement
    heading = "Accept {subject}"
    button = "Accept"
    field_order = ["destination"]

    destination = Pick(Place.objects.all(), label="Retreat to", required=False)

    def prepare(self) -> None:
        self.prepare_arrival()
        movement = self.subject
        offer(
            self.fields["destination"],
            [] if movement.destination else places_open_to(movement.force),
        )
        if movement.route_days is not None:
            self.initial["days"] = f"{movement.route_days.normalize():f}"
            self.fields["days"].help_text = f"Its route takes {movement.route}."

    def perform(self, data: dict[str, Any]) -> Done:
        self.settle_arrival(data)
        movements.accept_movement(actor=self.actor, movement=self.subject, **data)
        return Done.at(self.subject, f"Accepted {self.subject}.")


class RejectMovement(StaffAction[Movement]):
    route = "movements/<int:pk>/reject/"
    model = Movement
    heading = "Reject {subject}"
    button = "Reject"

    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        movements.reject_movement(actor=self.actor, movement=self.subject, **data)
        return Done.at(self.subject, f"Rejected {self.subject}.")


class WithdrawMovement(LedgerAction[Movement]):
    """A part that was split off goes back to its force."""

    route = "movements/<int:pk>/withdraw/"
    model = Movement
    heading = "Withdraw {subject}"
    button = "Withdraw"

    def permit(self) -> None:
        require_command(self.actor, self.subject.force)

    def perform(self, data: dict[str, Any]) -> Done:
        movements.withdraw_movement(actor=self.actor, movement=self.subject)
        return Done.at(self.subject, f"Withdrew {self.subject}.")
