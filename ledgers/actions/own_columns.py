"""Staff's own columns, and their values."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

from django import forms
from django.urls import reverse

from ledgers.models import Character, House
from ledgers.models.bookkeeping import LONGEST_COLUMN_NAME, LONGEST_NOTE, OwnColumn
from ledgers.services import own_columns
from ledgers.sheets.keeping import require_free_heading
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import Line, Name, Reason, Structured

Noted = TypeVar("Noted", House, Character)


class NotesWidget(forms.Widget):
    template_name = "bookkeeping/notes_widget.html"
    use_fieldset = True
    columns: tuple[OwnColumn, ...] = ()

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        prefix = f"{name}."
        typed = {key.removeprefix(prefix): data[key] for key in data if key.startswith(prefix)}
        try:
            return json.loads(data[name]) if name in data else typed
        except (ValueError, RecursionError):
            return None

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        typed = value if isinstance(value, dict) else {}
        return {"rows": [(f"{name}.{it}", it, typed.get(it.name, "")) for it in self.columns]}


class Notes(Structured):
    """A line of text for each own column."""

    widget = NotesWidget
    schema = {"type": "object", "additionalProperties": {"type": "string"}}

    def to_python(self, value: Any) -> dict[str, str]:
        if not isinstance(value, dict) or any(isinstance(it, dict | list) for it in value.values()):
            raise forms.ValidationError("Give an object with a text for each column's name.")
        notes = {}
        for name, text in value.items():
            try:
                notes[name] = Line(required=False).clean(text)
            except forms.ValidationError as error:
                raise forms.ValidationError(f"{name!r:.50}: {error.messages[0]}") from None
        return notes


class _ColumnForm(forms.Form):
    name = Name(max_length=LONGEST_COLUMN_NAME, help_text="Such as Words, Age or Spouse.")
    visibility = forms.ChoiceField(
        label="Who sees it", choices=OwnColumn.Visibility.choices, widget=forms.RadioSelect
    )


class AddOwnColumn(_ColumnForm, StaffAction[None]):
    """It holds a line of text for each House or character. No rule reads it."""

    route = "columns/new/"
    heading = "Add a column"
    field_order = ["of"]

    of = forms.ChoiceField(label="For", choices=OwnColumn.Of.choices)

    def back_url(self) -> str:
        return reverse("own-columns")

    def perform(self, data: dict[str, Any]) -> Done:
        require_free_heading(data["name"], data["of"])
        column = own_columns.add_column(actor=self.actor, **data)
        return Done.at(column, f"{column} is added.")


class EditOwnColumn(_ColumnForm, StaffAction[OwnColumn]):
    """Its values are kept, under a new name and while it is hidden."""

    route = "columns/<int:pk>/edit/"
    model = OwnColumn
    heading = "Edit the column {subject}"

    def prepare(self) -> None:
        self.start_from(self.subject)

    def perform(self, data: dict[str, Any]) -> Done:
        if data["name"] != self.subject.name:
            require_free_heading(data["name"], self.subject.of, but=self.subject.name)
        own_columns.edit_column(actor=self.actor, column=self.subject, **data)
        return Done.at(self.subject, "Saved.")


class RemoveOwnColumn(StaffAction[OwnColumn]):
    """Every value in it is lost. To keep them, hide the column instead."""

    route = "columns/<int:pk>/remove/"
    model = OwnColumn
    heading = "Remove the column {subject}?"
    button = "Remove it"

    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        own_columns.remove_column(actor=self.actor, column=self.subject, **data)
        return Done(f"{self.subject} is removed.", reverse("own-columns"))


class _SetNotes(StaffAction[Noted]):
    heading = "Details of {subject}"

    notes = Notes(
        label="Own columns",
        required=False,
        help_text=f"Up to {LONGEST_NOTE} characters each. Empty one to clear it.",
    )

    def prepare(self) -> None:
        columns = tuple(OwnColumn.objects.filter(of=OwnColumn.kind_for(self.subject)))
        self.fields["notes"].widget.columns = columns
        self.initial["notes"] = {it.name: self.subject.notes.get(it.slot, "") for it in columns}

    def perform(self, data: dict[str, Any]) -> Done:
        own_columns.set_notes(actor=self.actor, row=self.subject, **data)
        return Done.at(self.subject, "Saved.")


class SetHouseNotes(_SetNotes[House]):
    route = "houses/<slug:slug>/notes/"
    model = House


class SetCharacterNotes(_SetNotes[Character]):
    route = "characters/<int:pk>/notes/"
    model = Character
