"""Staff's forms for regions, places and goods."""

from typing import Any

from django import forms

from ledgers.models import Good, Place, Region
from ledgers.selectors.grounds import grounds_in_use
from ledgers.services import realm
from warroom.web.actions import Done, StaffAction, Subject
from warroom.web.fields import Name, Number, Pick, Reason
from warroom.web.suggestions import Suggesting


def rating(label: str, help_text: str = "From 1 to 5.") -> Number:
    return Number(label=label, min_value=1, max_value=5, help_text=help_text)


class RegionForm(StaffAction[Subject]):
    name = Name()
    homeland = rating("Homeland rating", "From 1 to 5: the bonus of a native side fighting here.")


class AddRegion(RegionForm[None]):
    route = "regions/new/"
    heading = "Add a region"

    def perform(self, data: dict[str, Any]) -> Done:
        region = realm.save_region(actor=self.actor, **data)
        return Done.at(region, f"{region} is added. Give it some places next.")


class EditRegion(RegionForm[Region]):
    route = "regions/<int:pk>/edit/"
    model = Region
    heading = "Edit {subject}"

    reason = Reason()

    def prepare(self) -> None:
        self.start_from(self.subject)

    def perform(self, data: dict[str, Any]) -> Done:
        return Done.at(realm.save_region(actor=self.actor, region=self.subject, **data), "Saved.")


class PlaceForm(StaffAction[Subject]):
    name = Name()
    region = Pick(Region.objects.all(), help_text="If it is not listed, add it under Map first.")
    terrain = forms.ChoiceField(
        choices=Place.Terrain.choices, initial=Place.Terrain.INLAND, widget=forms.RadioSelect
    )
    ground = Name(
        max_length=40,
        required=False,
        widget=Suggesting(grounds_in_use),
        help_text="Such as ford or hills. The forum's own bonuses can depend on it.",
    )
    across = Number(
        label="On the map: from 0, west, to 100, east", min_value=0, max_value=100, required=False
    )
    down = Number(
        label="And from 0, north, to 100, south", min_value=0, max_value=100, required=False
    )


class AddPlace(PlaceForm[None]):
    """A place is anywhere that a force can stand: a castle's ground, a ford, a stretch of sea."""

    route = "places/new/"
    heading = "Add a place"

    def perform(self, data: dict[str, Any]) -> Done:
        place = realm.save_place(actor=self.actor, **data)
        return Done(f"{place} is added.", place.region.get_absolute_url(), place.pk)


class EditPlace(PlaceForm[Place]):
    route = "places/<int:pk>/edit/"
    model = Place
    heading = "Edit {subject}"

    reason = Reason()

    def prepare(self) -> None:
        self.start_from(self.subject)
        for name in ("across", "down"):
            self.initial[name] = self.initial[name] and round(self.initial[name])

    def perform(self, data: dict[str, Any]) -> Done:
        for name in ("across", "down"):
            if data[name] == self.initial[name]:
                del data[name]  # the map has it more exactly than the form does
        return Done.at(realm.save_place(actor=self.actor, place=self.subject, **data), "Saved.")


class GoodForm(StaffAction[Subject]):
    name = Name(help_text="As it reads after a number: Horses, Wildfire jars.")
    use = forms.ChoiceField(
        label="Use in battle",
        choices=Good.Use.choices,
        initial=Good.Use.STORE,
        widget=forms.RadioSelect,
    )
    bonus = Number(label="Assault bonus of each", min_value=0, max_value=100, initial=0)
    shares_losses = forms.BooleanField(
        label="Shares its army's losses",
        required=False,
        help_text="An army that loses a tenth of its men in a battle loses a tenth of these.",
    )


class AddGood(GoodForm[None]):
    route = "goods/new/"
    heading = "Define a good"

    def perform(self, data: dict[str, Any]) -> Done:
        return Done.at(realm.save_good(actor=self.actor, **data), "Any force can now hold it.")


class EditGood(GoodForm[Good]):
    route = "goods/<slug:slug>/edit/"
    model = Good
    heading = "Edit {subject}"

    reason = Reason()

    def prepare(self) -> None:
        self.start_from(self.subject)

    def perform(self, data: dict[str, Any]) -> Done:
        return Done.at(realm.save_good(actor=self.actor, good=self.subject, **data), "Saved.")
