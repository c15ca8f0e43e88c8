from typing import Any

from django import forms
from django.urls import reverse

from battles.rolls.models import OutcomeTable, Roll
from battles.rolls.services import striking, tables
from battles.rules.rolls.pasted import MAX_TABLE_CHARACTERS
from warroom.web.actions import Done, StaffAction, Subject
from warroom.web.fields import Line, Name, Reason

_EXAMPLE = "1-25 Storm\n26-75 Grey skies\n76-100 Fair winds"


class _TableForm(StaffAction[Subject]):
    name = Name()
    rows = forms.CharField(
        help_text="One to a line: its totals, like 1-25, 76+ or up to 25, and then the outcome. "
        "You can paste from a sheet. In a list with no totals, each line is as likely as the next.",
        strip=False,
        max_length=MAX_TABLE_CHARACTERS,
        widget=forms.Textarea(attrs={"rows": 10, "placeholder": _EXAMPLE}),
    )
    dice = Line(
        required=False,
        max_length=100,
        help_text="Like 2d6. Leave it empty for one die with as many faces as the rows cover.",
    )


class AddOutcomeTable(_TableForm[None]):
    """Anyone can read it, and any member can roll on it."""

    route = "rolls/tables/new/"
    heading = "Add an outcome table"
    button = "Add it"

    def perform(self, data: dict[str, Any]) -> Done:
        table = tables.save_table(actor=self.actor, **data)
        return Done.at(table, "The table is added. Check that its rows are as you meant.")

    def back_url(self) -> str:
        return reverse("outcome-tables")


class EditOutcomeTable(_TableForm[OutcomeTable]):
    """Rolls that were already made keep the rows that they were made on."""

    route = "rolls/tables/<int:pk>/edit/"
    model = OutcomeTable
    heading = "Edit {subject}"

    def prepare(self) -> None:
        table = self.subject
        # Left empty if the rows implied them, so that they follow when a row is added.
        dice = "" if table.are_dice_implied else table.dice
        self.initial |= {"name": table.name, "rows": table.text, "dice": dice}

    def perform(self, data: dict[str, Any]) -> Done:
        table = tables.save_table(actor=self.actor, table=self.subject, **data)
        return Done.at(table, "The table is saved.")


class RemoveOutcomeTable(StaffAction[OutcomeTable]):
    """Rolls that were made on it keep their outcomes and their proofs."""

    route = "rolls/tables/<int:pk>/remove/"
    model = OutcomeTable
    heading = "Remove {subject}?"
    button = "Remove it"

    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        tables.remove_table(actor=self.actor, table=self.subject, **data)
        return Done("The table is removed.", reverse("outcome-tables"))


class StrikeRollWords(StaffAction[Roll]):
    """Its label and phrase are erased for good. Its number, dice and total stay on the record."""

    route = "rolls/<int:pk>/strike/"
    model = Roll
    heading = "Strike out the words of {subject}?"
    button = "Strike them out"
    template = "rolls/strike.html"

    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        striking.strike_words(actor=self.actor, roll=self.subject, **data)
        return Done.at(self.subject, "The words are struck out.")
