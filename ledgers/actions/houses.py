"""Staff's forms for a House itself, from its making to its end."""

from typing import Any

from django import forms
from django.urls import reverse

from ledgers.actions.fields import pick_house
from ledgers.actions.realm import rating
from ledgers.heraldry import DIVISIONS, LEAST_CONTRAST, contrast
from ledgers.models import Castle, Character, House, Region
from ledgers.services import arms, realm, secrecy, succession
from warroom.web.actions import Done, StaffAction, Subject
from warroom.web.fields import Colour, Name, Pick, PickMany, Reason, offer
from warroom.world.models import World


class DivisionsWidget(forms.RadioSelect):
    template_name = "forms/divisions.html"
    colours = ("", "")  # of the field and the charge

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        return super().get_context(name, value, attrs) | {"colours": self.colours}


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
    field_colour = Colour(
        label="Colour of the shield",
        help_text="It also tints the House's land on the map.",
        widget=forms.ColorInput({"data-paints": "field"}),
    )
    charge_colour = Colour(
        label="Colour of its device", widget=forms.ColorInput({"data-paints": "charge"})
    )
    division = forms.ChoiceField(
        label="Its device",
        choices=[(it, it.replace("-", " ").capitalize()) for it in DIVISIONS],
        required=False,
        widget=DivisionsWidget,
    )

    def clean_division(self) -> str:
        return str(self.cleaned_data["division"] or self.initial["division"])

    def get_context(self) -> dict[str, Any]:
        colours = [self[it].value() for it in ("field_colour", "charge_colour")]
        self.fields["division"].widget.colours = colours
        return super().get_context()


class AddHouse(HouseForm[None]):
    route = "houses/new/"
    heading = "Add a House"

    def prepare(self) -> None:
        self.initial |= arms.open_armoury().grant()._asdict()

    def perform(self, data: dict[str, Any]) -> Done:
        is_proposed = data["charge_colour"] == self.initial["charge_colour"]
        if is_proposed and contrast(data["field_colour"], data["charge_colour"]) < LEAST_CONTRAST:
            del data["charge_colour"]  # it was proposed for another field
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
