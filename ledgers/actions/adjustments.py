"""Staff's forms for changing what a House has."""

from typing import Any

from django import forms

from ledgers.actions.fields import offer_goods, pick_house
from ledgers.models import Castle, Dragon, Force, Good, House, Place
from ledgers.services import adjustments, castles
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import Amounts, Name, Number, Pick, Reason, offer


def siege_level() -> Number:
    help_text = "From 1 to 6. Only dragonfire defeats level 6."
    return Number(label="Siege Level", min_value=1, max_value=6, help_text=help_text)


class AddForce(StaffAction[House]):
    route = "houses/<slug:slug>/forces/new/"
    model = House
    heading = "Give {subject} an army or a fleet"

    kind = forms.ChoiceField(
        choices=[("army", "Army"), ("fleet", "Fleet")], initial="army", widget=forms.RadioSelect
    )
    place = Pick(Place.objects.all())
    size = Number(label="Men, or a fleet's ships", min_value=1)
    name = Name(required=False, help_text="Left empty, it is numbered.")
    goods = Amounts(label="Inventory")
    reason = Reason()

    def prepare(self) -> None:
        offer_goods(self.fields["goods"])

    def perform(self, data: dict[str, Any]) -> Done:
        force = adjustments.add_force(actor=self.actor, house=self.subject, **data)
        return Done.at(force, f"{force} stands at {force.place}.")


class AddCastle(StaffAction[House]):
    route = "houses/<slug:slug>/castles/new/"
    model = House
    heading = "Give {subject} a castle"

    place = Pick(Place.objects.all(), help_text="If it is not listed, add it under Map first.")
    name = Name(required=False, help_text="Left empty, it takes the name of the place.")
    siege_level = siege_level()
    men = Number(label="Garrison", min_value=0)
    smallfolk = Number(min_value=0, initial=0, help_text="They eat, but do not fight.")
    goods = Amounts(label="Inventory")
    reason = Reason()

    def prepare(self) -> None:
        offer_goods(self.fields["goods"])
        free_ground = Place.objects.filter(castle=None).exclude(terrain=Place.Terrain.SEA)
        offer(self.fields["place"], free_ground)

    def perform(self, data: dict[str, Any]) -> Done:
        castle = castles.add_castle(actor=self.actor, house=self.subject, **data)
        return Done.at(castle, f"{self.subject} holds {castle}.")


class EditCastle(StaffAction[Castle]):
    route = "castles/<int:pk>/edit/"
    model = Castle
    heading = "Edit {subject}"

    name = Name()
    siege_level = siege_level()
    house = pick_house(
        label="Held by", help_text="A new holder gets the stores. The old garrison marches out."
    )
    reason = Reason()

    def prepare(self) -> None:
        self.start_from(self.subject)

    def perform(self, data: dict[str, Any]) -> Done:
        castles.edit_castle(actor=self.actor, castle=self.subject, **data)
        return Done.at(self.subject, "Saved.")


class AdjustForce(StaffAction[Force]):
    route = "forces/<int:pk>/adjust/"
    model = Force
    heading = "Adjust {subject}"
    button = "Post to the journal"

    resource = forms.CharField(label="What", widget=forms.Select, max_length=80)
    change = Number(label="Add or take away", help_text="500 adds, and -500 takes away.")
    of_house = pick_house(label="For captives: of which House", required=False)
    reason = Reason()

    def prepare(self) -> None:
        force = self.subject
        amounts = force.amounts | {"captives": sum(force.captives.values())}
        names = {it.value: it.label for it in adjustments.ADJUSTABLE}
        del names["men" if force.is_fleet else "ships"]
        if not force.is_garrison:
            del names["smallfolk"]
        names |= {good.slug: good.name for good in Good.objects.all()}
        self.fields["resource"].widget.choices = [
            (slug, f"{name} (now {amounts.get(slug, 0):,})") for slug, name in names.items()
        ]

    def perform(self, data: dict[str, Any]) -> Done:
        adjustments.adjust(actor=self.actor, force=self.subject, **data)
        return Done.at(self.subject, "The journal has the entry.")


class RelocateForce(StaffAction[Force]):
    """This mends a mistake in the ledger. To send a force somewhere, ask for a movement."""

    route = "forces/<int:pk>/relocate/"
    model = Force
    heading = "Correct where {subject} is"

    place = Pick(Place.objects.all())
    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        adjustments.relocate(actor=self.actor, force=self.subject, **data)
        return Done.at(self.subject, f"It is at {data['place']}.")


class AddDragon(StaffAction[Force]):
    route = "forces/<int:pk>/dragons/new/"
    model = Force
    heading = "Add a dragon to {subject}"

    name = Name()
    size = forms.ChoiceField(choices=Dragon.Size.choices, widget=forms.RadioSelect)
    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        dragon = adjustments.add_dragon(actor=self.actor, force=self.subject, **data)
        return Done(f"{dragon} is with {self.subject}.", self.back_url(), dragon.pk)


class EditDragon(StaffAction[Dragon]):
    """Only a fit dragon fights."""

    route = "dragons/<int:pk>/edit/"
    model = Dragon
    heading = "Edit {subject}"

    name = Name()
    size = forms.ChoiceField(choices=Dragon.Size.choices, widget=forms.RadioSelect)
    state = forms.ChoiceField(choices=Dragon.State.choices, widget=forms.RadioSelect)
    reason = Reason()

    def prepare(self) -> None:
        self.start_from(self.subject)

    def perform(self, data: dict[str, Any]) -> Done:
        adjustments.edit_dragon(actor=self.actor, dragon=self.subject, **data)
        return Done.at(self.subject, f"{self.subject} is {self.subject.state}.")
