from typing import Any

from django import forms
from django.urls import reverse

from warroom.accounts.models import Member
from warroom.core.house_rules import HouseRules
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import Name, Number, Reason
from warroom.world import services
from warroom.world.models import World
from warroom.world.selectors import describe_setting, labels_of


def setting_field(name: str) -> forms.Field:
    setting = HouseRules.model_fields[name]
    label, help_text = setting.title, f"Default: {describe_setting(HouseRules(), name)}"
    if setting.annotation is bool:
        return forms.BooleanField(label=label, help_text=help_text, required=False)
    if setting.annotation is int:
        return Number(label=label, help_text=help_text)
    return forms.ChoiceField(label=label, help_text=help_text, choices=labels_of(name).items())


class ShowOdds(StaffAction[None]):
    """With the odds off, nobody sees them: not on a battle, in the sandbox or through the API."""

    route = "rules/odds/"
    heading = "Show the odds?"

    shows_odds = forms.BooleanField(label="Show the odds", required=False)
    reason = Reason()

    def prepare(self) -> None:
        self.start_from(World.load())

    def back_url(self) -> str:
        return reverse("rules")

    def perform(self, data: dict[str, Any]) -> Done:
        services.show_odds(actor=self.actor, **data)
        return Done(f"The odds are {'on' if data['shows_odds'] else 'off'}.", self.back_url())


class NameWorld(StaffAction[None]):
    """The name stands at the top of every page."""

    route = "world/name/"
    heading = "Name the realm"

    name = Name()

    def prepare(self) -> None:
        self.initial["name"] = World.load().name

    def perform(self, data: dict[str, Any]) -> Done:
        services.name_world(actor=self.actor, **data)
        return Done("The name is saved.", reverse("staff-desk"))


class SetStaff(StaffAction[Member]):
    """Staff can change every ledger and act for any House. All that they do is logged."""

    route = "members/<str:username>/staff/"
    model = Member
    heading = "Is {subject} staff?"

    is_staff = forms.BooleanField(label="Member of staff", required=False)
    reason = Reason()

    def prepare(self) -> None:
        self.initial["is_staff"] = self.subject.is_staff

    def perform(self, data: dict[str, Any]) -> Done:
        services.set_staff(actor=self.actor, member=self.subject, **data)
        return Done("Saved.", reverse("members"))
