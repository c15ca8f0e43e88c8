from collections.abc import Iterator
from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.urls import reverse
from django.utils import timezone

from battles.rules.bouts.records import STAKES_FOR, Kind
from battles.tourneys.actions.duels import stakes_field
from battles.tourneys.models.tourneys import EVENT_CHOICES, EVENT_NAMES
from battles.tourneys.services import hosting
from ledgers.actions.fields import pick_house
from ledgers.models import Good, House, Place
from warroom.core.errors import Refusal
from warroom.web.actions import Action, Done
from warroom.web.fields import Duration, Markdown, Moment, Name, Number, Pick, offer
from warroom.world.models import World

USUAL_NOTICE = timedelta(days=3)


class AnnounceTourney(Action[None]):
    """The prizes leave the host's ledger now, and go back to it if nobody wins them. A winner
    with no House rides off with the prize."""

    route = "tourneys/new/"
    heading = "Announce a tourney"
    button = "Announce it"
    template = "tourneys/announce.html"

    name = Name(max_length=80)
    host = pick_house(required=False, empty_label="None, and so no prizes")
    place = Pick(Place.objects.all(), label="Held at")
    events = forms.MultipleChoiceField(
        choices=EVENT_CHOICES, initial=["joust"], widget=forms.CheckboxSelectMultiple
    )
    good = Pick(Good.objects.all(), label="The prizes are in", to_field_name="slug", initial="gold")
    closes_at = Moment(label="Entries close")
    round_every = Duration(
        label="Time between rounds",
        help_text="Like 10 minutes or 1 day. With none, it is all played as the entries close.",
        required=False,
    )
    words = Markdown(label="The herald's words", required=False)

    def permit(self) -> None:
        if not (self.actor.is_staff or self.actor.houses.exists()):
            raise Refusal.forbidden("Only those who hold a House, and staff, announce a tourney.")

    def prepare(self) -> None:
        living = House.objects.filter(is_extinct=False)
        offer(self.fields["host"], living if self.actor.is_staff else self.actor.houses.all())
        if not self.actor.is_staff:
            del self.fields["host"].widget.choices[0]
        offer(self.fields["place"], Place.objects.exclude(terrain=Place.Terrain.SEA))
        if house := self.actor.houses.first():
            self.initial.setdefault("host", house.slug)
            self.initial.setdefault("place", house.seat.place_id if house.seat else None)
        zone = World.load().time_zone
        closes = (timezone.now() + USUAL_NOTICE).astimezone(ZoneInfo(zone))
        self.initial["closes_at"] = closes.replace(minute=0, second=0, microsecond=0, tzinfo=None)
        self.fields["closes_at"].help_text = f"In the world's time, {zone}."

    def by_event(self) -> Iterator[tuple[Any, list[forms.BoundField]]]:
        """Each event's tick, and its own fields."""
        for tick, kind in zip(self["events"], EVENT_NAMES, strict=True):
            yield tick, [self[f"{kind}_{name}"] for name in _fields_of(kind)]

    def back_url(self) -> str:
        return reverse("tourneys")

    def perform(self, data: dict[str, Any]) -> Done:
        chosen, plans = data.pop("events"), []
        for kind, title in EVENT_NAMES.items():
            given = {name: it for name in _fields_of(kind) if (it := data.pop(f"{kind}_{name}"))}
            if kind in chosen:
                plans.append(hosting.Plan(kind, **given))
            elif given.keys() - {"stakes"}:
                message = f"{title} has a prize, but is not among the events."
                raise Refusal("no_events", message, field="events")
        tourney = hosting.announce(actor=self.actor, events=plans, **data)
        return Done.at(tourney, "It is announced.")


def _fields_of(kind: Kind) -> dict[str, forms.Field]:
    prizes: dict[str, forms.Field] = {
        "prize": Number(label="Champion's prize", min_value=0, required=False),
        "second_prize": Number(label="Runner-up's prize", min_value=0, required=False),
    }
    return ({"stakes": stakes_field(kind, required=False)} if STAKES_FOR[kind] else {}) | prizes


AnnounceTourney.base_fields.update(
    {f"{kind}_{name}": it for kind in EVENT_NAMES for name, it in _fields_of(kind).items()}
)
