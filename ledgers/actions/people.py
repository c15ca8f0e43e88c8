"""Holders and characters."""

from typing import Any

from django import forms
from django.urls import reverse

from ledgers.actions.fields import pick_house, pick_member
from ledgers.models import Character, Force, House, HouseRequest, Place
from ledgers.services import characters, holders
from warroom.accounts.models import Member
from warroom.web.actions import Action, Done, StaffAction
from warroom.web.fields import Line, Name, Pick, PickMany, Reason, offer

_OF_DWARVES = "In the tavern, a dwarf has the advantage over anyone who is not one."


class AskForHouse(Action[House]):
    """Staff will grant it or say why not. A House can have several holders."""

    route = "houses/<slug:slug>/ask/"
    model = House
    heading = "Ask to hold {subject}"
    button = "Ask staff"

    note = Line(
        label="Note to staff", required=False, max_length=300, help_text="Such as your forum name."
    )

    def perform(self, data: dict[str, Any]) -> Done:
        request = holders.ask_for_house(actor=self.actor, house=self.subject, **data)
        return Done("Staff have your request.", self.back_url(), request.pk)


class GrantHouse(StaffAction[HouseRequest]):
    route = "house-requests/<int:pk>/grant/"
    model = HouseRequest
    heading = "Grant {subject}"
    button = "Grant"

    def perform(self, data: dict[str, Any]) -> Done:
        holders.grant_house(actor=self.actor, request=self.subject)
        return Done(f"{self.subject.member} holds {self.subject.house}.", reverse("staff-desk"))


class DeclineHouse(StaffAction[HouseRequest]):
    route = "house-requests/<int:pk>/decline/"
    model = HouseRequest
    heading = "Decline {subject}"
    button = "Decline"

    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        holders.decline_house(actor=self.actor, request=self.subject, **data)
        return Done("Declined.", reverse("staff-desk"))


class SetHolders(StaffAction[House]):
    """If a departing holder is a captain in a battle, a remaining holder takes over there."""

    route = "houses/<slug:slug>/holders/"
    model = House
    heading = "Who holds {subject}?"

    holders = PickMany(
        Member.objects.filter(is_active=True), to_field_name="username", label="Keep"
    )
    add = pick_member(label="Add a holder", required=False, empty_label="Nobody")
    pass_characters = forms.BooleanField(
        label="A departing holder's characters of this House go to the new holder",
        help_text="With no new holder, staff play them.",
        required=False,
        initial=True,
    )
    reason = Reason()

    def prepare(self) -> None:
        self.initial["holders"] = list(self.subject.holders.all())
        offer(self.fields["holders"], self.initial["holders"])

    def perform(self, data: dict[str, Any]) -> Done:
        data["holders"] = [*data["holders"], *filter(None, [data.pop("add")])]
        holders.set_holders(actor=self.actor, house=self.subject, **data)
        return Done.at(self.subject, "The holders are saved.")


class AddCharacter(Action[None]):
    """A character who is present at a battle can command in it, and faces the God's Coin."""

    route = "characters/new/"
    heading = "Add a character"

    name = Name()
    is_dwarf = forms.BooleanField(label="A dwarf", required=False, help_text=_OF_DWARVES)
    house = pick_house(required=False)
    place = Pick(
        Place.objects.all(),
        label="Starts at",
        required=False,
        empty_label="The House's seat",
        help_text="A character with no House needs a place, to be met by any army.",
    )
    player = pick_member(required=False, empty_label="Nobody: staff play this one")

    def prepare(self) -> None:
        asked_for = House.objects.filter(requests__member=self.actor).first()
        self.initial.setdefault("house", self.actor.houses.first() or asked_for)
        self.initial["player"] = self.actor
        if not self.actor.is_staff:
            self.fields["player"].disabled = True
            offer(self.fields["player"], [])

    def perform(self, data: dict[str, Any]) -> Done:
        character = characters.add_character(actor=self.actor, **data)
        news = "is added" if character.is_free else "is waiting for staff to approve"
        return Done.at(character, f"{character} {news}.")


class ApproveCharacter(StaffAction[Character]):
    route = "characters/<int:pk>/approve/"
    model = Character
    heading = "Approve {subject}"
    button = "Approve"

    def perform(self, data: dict[str, Any]) -> Done:
        characters.approve_character(actor=self.actor, character=self.subject)
        return Done.at(self.subject, f"{self.subject} is approved.")


class DeclineCharacter(StaffAction[Character]):
    route = "characters/<int:pk>/decline/"
    model = Character
    heading = "Decline {subject}"
    button = "Decline"

    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        characters.decline_character(actor=self.actor, character=self.subject, **data)
        return Done("Declined.", reverse("staff-desk"))


class EditCharacter(StaffAction[Character]):
    route = "characters/<int:pk>/edit/"
    model = Character
    heading = "Edit {subject}"

    name = Name()
    is_dwarf = forms.BooleanField(label="A dwarf", required=False, help_text=_OF_DWARVES)
    player = pick_member(required=False, empty_label="Nobody: staff play this one")
    house = pick_house(required=False)
    title = forms.ChoiceField(required=False, choices=[("", "None"), *Character.Title.choices])
    state = forms.ChoiceField(choices=Character.State.choices[1:])
    force = Pick(Force.objects.active(), label="With the force", required=False)
    place = Pick(Place.objects.all(), label="Or alone at", required=False)
    reason = Reason()

    def prepare(self) -> None:
        self.start_from(self.subject)

    def perform(self, data: dict[str, Any]) -> Done:
        characters.edit_character(actor=self.actor, character=self.subject, **data)
        return Done.at(self.subject, "Saved.")
