"""The form fields that read a split and a roll, typed or pasted from a chat."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from battles.games.azgh_raban.rules.pasted import (
    is_somebody,
    speaker_and_words,
    who_is,
    without_time,
)
from battles.games.azgh_raban.rules.splits import MAX_TYPED, Split, read_split
from battles.games.azgh_raban.rules.throws import FACES
from warroom.core.errors import Refusal
from warroom.web.fields import Line

_ROLL = re.compile(
    r"(?:(?P<who>.*?) ?\broll(?:s|ed)?:? (?:an? )?)?(?P<face>[0-9]{1,3})(?: ?\(1[-–]100\))?\.?",
    re.IGNORECASE,
)


class OfOnePlayer:
    """A box that knows whose it is, to catch a line that was pasted into the wrong one."""

    names: Sequence[str] = ()  # this player's, then the other's


class SplitField(OfOnePlayer, forms.CharField):
    widget = forms.TextInput(attrs={"autocomplete": "off", "placeholder": "20-40-40"})

    def clean(self, value: Any) -> Split | None:
        text = super().clean(value)
        try:
            split = read_split(text) if text else None
        except Refusal as refusal:
            raise ValidationError(refusal.message, refusal.code) from None
        speaker, _ = speaker_and_words(" ".join(text.split()))
        if self.names and who_is(speaker, self.names) == 1:
            raise ValidationError(f"That line is {self.names[1]}'s whisper.")
        return split


class RollField(OfOnePlayer, Line):
    """A number, or the line that a game's chat prints: `Dori rolls 57 (1-100)`."""

    def __init__(self) -> None:
        super().__init__(max_length=MAX_TYPED)

    def clean(self, value: Any) -> int:
        typed = _ROLL.fullmatch(super().clean(value))
        if not typed or not 1 <= int(typed["face"]) <= FACES:
            raise ValidationError(f"Type a roll from 1 to {FACES}, or a line like “Dori rolls 57”.")
        roller = without_time(typed["who"] or "")
        whose = who_is(roller, self.names) if is_somebody(roller) else 0
        if whose is None:
            raise ValidationError(
                f"That line names {roller}. If that is {self.names[0]}, type only the number."
            )
        if whose:
            raise ValidationError(f"That line is {self.names[1]}'s roll.")
        return int(typed["face"])
