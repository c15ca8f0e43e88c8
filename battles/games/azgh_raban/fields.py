"""The form field that reads a split."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from battles.games.azgh_raban.rules.splits import Split, read_split
from warroom.core.errors import Refusal


class SplitField(forms.CharField):
    widget = forms.TextInput(attrs={"autocomplete": "off", "placeholder": "20-40-40"})

    def clean(self, value: Any) -> Split | None:
        text = super().clean(value)
        try:
            return read_split(text) if text else None
        except Refusal as refusal:
            raise ValidationError(refusal.message, refusal.code) from None
