"""Skills, ratings and injuries."""

from typing import Any

from django import forms
from django.urls import reverse

from ledgers.models import Character, Injury, Skill
from ledgers.models.skills import MAX_CAP
from ledgers.services import infirmary, skills
from warroom.core.words import counted
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import Amounts, Name, Number, Reason
from warroom.world.models import World


class Ratings(Amounts):
    """A number for each skill. Unlike an amount, 0 is kept: it takes a rating away."""

    def to_python(self, value: Any) -> dict[str, int]:
        rated = super().to_python(value)
        return {slug: rated.get(slug, 0) for slug, text in value.items() if text.strip()}


def _cap() -> Number:
    return Number(min_value=1, max_value=MAX_CAP, initial=10, help_text="The highest rating.")


class AddSkill(StaffAction[None]):
    """Every character starts at 0 in it. It gets a column in the sheet of characters."""

    route = "skills/new/"
    heading = "Add a skill"

    name = Name()
    cap = _cap()

    def back_url(self) -> str:
        return reverse("skills")

    def perform(self, data: dict[str, Any]) -> Done:
        skill = skills.save_skill(actor=self.actor, **data)
        return Done.at(skill, f"{skill} is added.")


class EditSkill(StaffAction[Skill]):
    """Characters keep their ratings under a new name."""

    route = "skills/<slug:slug>/edit/"
    model = Skill
    heading = "Edit {subject}"

    name = Name()
    cap = _cap()
    reason = Reason()

    def prepare(self) -> None:
        self.start_from(self.subject)

    def perform(self, data: dict[str, Any]) -> Done:
        skills.save_skill(actor=self.actor, skill=self.subject, **data)
        return Done.at(self.subject, "Saved.")


class RemoveSkill(StaffAction[Skill]):
    """Every character's rating in it is lost. To keep them, download the characters first."""

    route = "skills/<slug:slug>/remove/"
    model = Skill
    heading = "Remove {subject}?"
    button = "Remove it"

    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        skills.remove_skill(actor=self.actor, skill=self.subject, **data)
        return Done(f"{self.subject} is removed.", reverse("skills"))


class SetRatings(StaffAction[Character]):
    route = "characters/<int:pk>/ratings/"
    model = Character
    heading = "Rate {subject}"

    ratings = Ratings(help_text="Before injuries. One that is left empty stays as it is.")
    reason = Reason()

    def prepare(self) -> None:
        every = list(Skill.objects.all())
        self.fields["ratings"].widget.rows = [(it.slug, it.name, it.cap) for it in every]
        self.initial["ratings"] = {it.slug: self.subject.skills.get(it.slug, 0) for it in every}

    def perform(self, data: dict[str, Any]) -> Done:
        skills.set_ratings(actor=self.actor, character=self.subject, **data)
        return Done.at(self.subject, "The ratings are saved.")


class InjureCharacter(StaffAction[Character]):
    """It adds to any injuries that they have. To record a death, edit the character."""

    route = "characters/<int:pk>/injure/"
    model = Character
    heading = "Wound or maim {subject}"

    fate = forms.ChoiceField(
        label="They are",
        choices=[("wounded", "Wounded"), ("maimed", "Maimed")],
        initial="wounded",
        widget=forms.RadioSelect,
    )
    reason = Reason()

    def prepare(self) -> None:
        rules = World.load().contest_rulings
        lasts = counted(rules.wound_days, "day")
        self.fields["fate"].widget.choices = [
            ("wounded", f"Wounded: {rules.wound_penalty} off every skill for {lasts}"),
            ("maimed", f"Maimed: {rules.maiming_penalty} off every skill for good"),
        ]

    def perform(self, data: dict[str, Any]) -> Done:
        injury = infirmary.injure(actor=self.actor, character=self.subject, **data)
        return Done.at(injury, f"{self.subject} is {data['fate']}.")


class HealInjury(StaffAction[Injury]):
    """It stops counting at once."""

    route = "injuries/<int:pk>/heal/"
    model = Injury
    heading = "Heal {subject}"
    button = "Heal it"

    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        infirmary.heal(actor=self.actor, injury=self.subject, **data)
        return Done.at(self.subject, f"{self.subject} is healed.")
