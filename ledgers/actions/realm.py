"""Staff's forms for regions, places, Houses and goods."""

from typing import Any

from django import forms
from django.urls import reverse

from ledgers.actions.fields import pick_house
from ledgers.models import Castle, Character, Good, House, Place, Region
from ledgers.services import realm, secrecy, succession
from warroom.web.actions import Done, StaffAction, Subject
from warroom.web.fields import Colour, Name, Number, Pick, PickMany, Reason, offer
from warroom.world.models import World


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
    region = Pick(Region.objects.all(), help_text="If it is not listed, add it under Realm first.")
    terrain = forms.ChoiceField(
        choices=Place.Terrain.choices, initial=Place.Terrain.INLAND, widget=forms.RadioSelect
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

    def perform(self, data: dict[str, Any]) -> Done:
        return Done.at(realm.save_place(actor=self.actor, place=self.subject, **data), "Saved.")


class HouseForm(StaffAction[Subject]):
    name = Name(help_text="Without the word House: Stark.")
    region = Pick(
        Region.objects.all(),
        required=False,
        empty_label="None: landless",
        help_text="Where it is native, and so gets the Homeland bonus.",
    )
    strength = rating("Strength")
    sea = rating("Sea")
    field_colour = Colour(label="Colour of the shield", initial="#7a2e22")
    charge_colour = Colour(label="Colour of its device", initial="#e2c368")


class AddHouse(HouseForm[None]):
    route = "houses/new/"
    heading = "Add a House"

    def perform(self, data: dict[str, Any]) -> Done:
        house = realm.save_house(actor=self.actor, **data)
        return Done.at(house, f"{house} is added. Give it a castle or an army next.")


class EditHouse(HouseForm[House]):
    """Links to the House keep working under a new name, and old logs keep the old one."""

    route = "houses/<slug:slug>/edit/"
    model = House
    heading = "Edit {subject}"

    seat = Pick(Castle.objects.all(), required=False)
    reason = Reason()

    def prepare(self) -> None:
        self.start_from(self.subject)
        offer(self.fields["seat"], Castle.objects.filter(garrison__house=self.subject))

    def perform(self, data: dict[str, Any]) -> Done:
        return Done.at(realm.save_house(actor=self.actor, house=self.subject, **data), "Saved.")


class NameHeir(StaffAction[House]):
    """When the head of the House dies, the heir succeeds and staff are told."""

    route = "houses/<slug:slug>/heir/"
    model = House
    heading = "The head and heir of {subject}"

    head = Pick(Character.objects.all(), required=False)
    heir = Pick(Character.objects.all(), required=False)
    reason = Reason()

    def prepare(self) -> None:
        self.start_from(self.subject)
        living = [character for character in self.subject.characters.all() if character.is_living]
        offer(self.fields["head"], living)
        offer(self.fields["heir"], living)

    def perform(self, data: dict[str, Any]) -> Done:
        succession.name_heir(actor=self.actor, house=self.subject, **data)
        return Done.at(self.subject, "Saved.")


class Extinguish(StaffAction[House]):
    """This cannot be undone. Its page and its journal stay. Hand out single castles first."""

    route = "houses/<slug:slug>/extinguish/"
    model = House
    heading = "Extinguish {subject}"
    button = "Extinguish it"

    castles_to = pick_house(label="Its castles and their stores pass to", required=False)
    forces_to = pick_house(
        label="Its men, ships, dragons and characters pass to",
        required=False,
        empty_label="Nobody: they scatter",
    )
    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        succession.extinguish(actor=self.actor, house=self.subject, **data)
        return Done.at(self.subject, f"{self.subject} is no more.")


class GoodForm(StaffAction[Subject]):
    name = Name(help_text="As it reads after a number: Horses, Wildfire jars.")
    use = forms.ChoiceField(
        label="Use in battle",
        choices=Good.Use.choices,
        initial=Good.Use.STORE,
        widget=forms.RadioSelect,
    )
    bonus = Number(label="Assault bonus of each", min_value=0, max_value=100, initial=0)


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


class HideLedgers(StaffAction[None]):
    """Only its holders and staff then see a House's forces, journal, movements and characters."""

    route = "secrets/ledgers/"
    heading = "Hide ledgers"

    every = forms.BooleanField(label="Hide every ledger, those of new Houses too", required=False)
    houses = PickMany(House.objects.all(), to_field_name="slug", label="Or only these")
    reason = Reason()

    def prepare(self) -> None:
        self.initial["every"] = World.load().hides_ledgers
        self.initial["houses"] = list(House.objects.filter(is_hidden=True))

    def perform(self, data: dict[str, Any]) -> Done:
        secrecy.hide_ledgers(actor=self.actor, **data)
        return Done("Saved.", reverse("staff-desk"))
