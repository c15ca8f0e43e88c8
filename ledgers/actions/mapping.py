"""Staff's forms for the map. Its editor posts to these."""

from collections.abc import Callable
from decimal import Decimal
from typing import Annotated, Any, ClassVar

from django import forms
from django.core.exceptions import ValidationError
from django.urls import reverse
from pydantic import Field, TypeAdapter
from pydantic import ValidationError as BadShape

from ledgers.actions.movements import days_field
from ledgers.models import House, Map, Place, Region, Road
from ledgers.selectors.map.geography import Geography
from ledgers.selectors.map.scale import MAX_DAYS_ACROSS, Scale
from ledgers.services import mapping, realm
from warroom.core.errors import Refusal
from warroom.core.values import describe_errors
from warroom.core.words import counted
from warroom.web.actions import Done, PlannedAction, StaffAction
from warroom.web.fields import Name, Number, Pick, Structured
from warroom.web.paging import MAX_ID
from warroom.web.suggestions import Suggesting

MAX_PLACES_MOVED = 5_000
MAX_BENDS = 50

_Percent = Annotated[float, Field(ge=0, le=100)]
_Spot = tuple[_Percent, _Percent]
_SPOT_SCHEMA: dict[str, Any] = {"type": "array", "items": {"type": "number"}}
_Id = Annotated[int, Field(ge=1, le=MAX_ID)]


class Shaped(Structured):
    shape: ClassVar[TypeAdapter[Any]]

    def to_python(self, value: Any) -> Any:
        try:
            return self.shape.validate_json(value) if value else None
        except BadShape as error:
            raise ValidationError(describe_errors(error)) from None


class Spots(Shaped):
    widget = forms.Textarea(attrs={"rows": 4})
    schema = {"type": "object", "additionalProperties": _SPOT_SCHEMA | {"nullable": True}}
    shape = TypeAdapter(Annotated[dict[_Id, _Spot | None], Field(max_length=MAX_PLACES_MOVED)])


class Bends(Shaped):
    widget = forms.HiddenInput
    schema = {"type": "array", "items": _SPOT_SCHEMA}
    shape = TypeAdapter(Annotated[tuple[_Spot, ...], Field(max_length=MAX_BENDS)])


class MapAction(StaffAction[None]):
    def back_url(self) -> str:
        return reverse("edit-map")


def _percent(label: str) -> forms.DecimalField:
    return forms.DecimalField(label=label, min_value=0, max_value=100)


class AddPlaceOnMap(MapAction):
    route = "realm/places/new/"
    heading = "Add a place to the map"
    button = "Add it"

    name = Name()
    region = Name(
        widget=Suggesting(lambda: Region.objects.values_list("name", flat=True)),
        help_text="A new name makes a new region, of Homeland 1.",
    )
    terrain = forms.ChoiceField(choices=Place.Terrain.choices, initial=Place.Terrain.INLAND)
    house = Pick(
        House.objects.filter(is_extinct=False),
        label="With a castle of",
        required=False,
        to_field_name="slug",
    )
    siege_level = Number(label="Its Siege Level", min_value=1, max_value=6, initial=3)
    across = _percent("From 0, west, to 100, east")
    down = _percent("From 0, north, to 100, south")

    def perform(self, data: dict[str, Any]) -> Done:
        spot = float(data.pop("across")), float(data.pop("down"))
        place = mapping.add_place_at(actor=self.actor, spot=spot, **data)
        return Done.at(place, f"{place} is added.")


class MovePlaces(MapAction):
    """This changes only where they are drawn. Their roads keep their days."""

    route = "realm/places/move/"
    heading = "Move places on the map"

    spots = Spots(
        help_text='By id, across and down from 0 to 100, such as {"7": [12.5, 40]}. '
        "With null in place of the two, it has no spot."
    )

    def perform(self, data: dict[str, Any]) -> Done:
        first, *others = mapping.move_places(actor=self.actor, **data)
        if others:
            return Done(f"Saved {counted(len(others) + 1, 'place')}.", reverse("realm"))
        return Done.at(first, f"{first} {'is in place' if first.spot else 'has no spot now'}.")


class RemovePlace(StaffAction[Place]):
    """Its roads go with it. A place that has had a castle, a force or a battle stays."""

    route = "places/<int:pk>/remove/"
    model = Place
    heading = "Remove {subject}"
    button = "Remove"

    def perform(self, data: dict[str, Any]) -> Done:
        mapping.remove_place(actor=self.actor, place=self.subject)
        return Done(f"{self.subject} is gone.", reverse("realm"))


class JoinPlaces(StaffAction[Place], PlannedAction[Place]):
    """A way runs in both directions. Joining two places again changes the days."""

    route = "places/<int:pk>/roads/new/"
    model = Place
    heading = "Join {subject} to another place"

    to = Pick(Place.objects.all())
    by_sea = forms.BooleanField(label="It is a sea lane, for fleets", required=False)
    days = days_field(
        label="Days of travel", required=False, help_text="Empty takes them from the map's scale."
    )
    bends = Bends(required=False, help_text="Spots to draw it through, from this place.")

    def plan(self, data: dict[str, Any]) -> Callable[[], Done]:
        if data["days"] is None:
            data["days"] = self._days_by_the_scale(data["to"], by_sea=data["by_sea"])

        def join() -> Done:
            road = realm.join_places(actor=self.actor, place=self.subject, **data)
            return Done(f"Saved {road}.", self.back_url(), road.pk)

        return join

    def _days_by_the_scale(self, to: Place, *, by_sea: bool) -> Decimal:
        start, end = map(Geography.load().spot_of, (self.subject, to))
        if start is None or end is None:
            message = f"{to if start else self.subject} is not on the map, so give the days."
            raise Refusal("not_on_the_map", message, field="days")
        return Scale.load().days_between(start, end, by_sea=by_sea)


class RemoveRoad(StaffAction[Road]):
    route = "roads/<int:pk>/remove/"
    model = Road
    heading = "Remove {subject}"
    button = "Remove"

    def perform(self, data: dict[str, Any]) -> Done:
        realm.remove_road(actor=self.actor, road=self.subject)
        return Done("It is gone.", reverse("realm"))


def _days_across(who: str) -> forms.DecimalField:
    label = f"Days for {who} to cross the map, from west to east"
    return days_field(label=label, required=False, min_value=1, max_value=MAX_DAYS_ACROSS)


class SetMapScale(MapAction):
    """The scale proposes the days of each new road. Roads that exist keep theirs."""

    route = "realm/scale/"
    heading = "The map's scale"

    march_days = _days_across("an army")
    sail_days = _days_across("a fleet")

    def prepare(self) -> None:
        chart, scale = Map.load(), Scale.load()
        for name, field in self.fields.items():
            self.initial[name] = (days := getattr(chart, name)) and f"{round(days, 2):g}"
            field.help_text = "Leave it empty to go by the ways that are drawn."
            field.help_text += "" if days else f" That now gives {getattr(scale, name):.0f}."

    def perform(self, data: dict[str, Any]) -> Done:
        days = {name: it and float(it) for name, it in data.items()}
        mapping.set_scale(actor=self.actor, **days)
        return Done("Saved.", self.back_url())
