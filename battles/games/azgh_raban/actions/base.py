"""What the tavern's actions share."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from battles.games.azgh_raban import access
from battles.games.azgh_raban.models import Table
from battles.games.azgh_raban.rules.throws import FACES
from battles.games.azgh_raban.views.tables import page_about
from ledgers.models import Character
from ledgers.models.named import name_key
from warroom.accounts.models import Member
from warroom.web.actions import Action, Done
from warroom.web.fields import Line, Pick, offer

TABLE = "tavern/tables/<int:pk>/"
MAX_GUEST_NAME = 24
_ROLL = re.compile(
    r"(?:(?P<who>.*?) ?\broll(?:s|ed)? (?:an? )?)?(?P<face>[0-9]{1,3})(?: ?\(1[-–]100\))?\.?",
    re.IGNORECASE,
)


class TableAction(Action[Table]):
    model = Table
    stale_page = page_about

    def done(self, message: str = "", anchor: str = "") -> Done:
        return Done(message, self.back_url() + anchor, self.subject.pk)


class PlayerAction(TableAction):
    def permit(self) -> None:
        access.require_seat(self.actor, self.subject)


class JudicatorAction(TableAction):
    def permit(self) -> None:
        access.require_judicator(self.actor, self.subject)


class RollField(Line):
    """A number, or the line that a game's chat prints: `Dori rolls 57 (1-100)`."""

    not_by = ""  # the other player's name, to catch a line that was pasted into the wrong box

    def clean(self, value: Any) -> int:
        typed = _ROLL.fullmatch(super().clean(value))
        if not typed or not 1 <= int(typed["face"]) <= FACES:
            raise ValidationError(f"Type a roll from 1 to {FACES}, or a line like “Dori rolls 57”.")
        if self.not_by and f" {name_key(typed['who'] or '')}".endswith(f" {name_key(self.not_by)}"):
            raise ValidationError(f"That line is {self.not_by}'s roll.")
        return int(typed["face"])


class SeatField(forms.TypedChoiceField):
    def __init__(self, **options: Any) -> None:
        choices = [(0, "The first player"), (1, "The second player")]
        super().__init__(choices=choices, coerce=int, widget=forms.RadioSelect, **options)


def offer_seats(field: forms.Field, table: Table) -> None:
    field.widget.choices = [(seat.number, seat.name) for seat in table.pair]


def pick_character() -> Pick[Character]:
    return Pick(Character.objects.all(), label="Play as", required=False, empty_label="Myself")


def offer_characters(field: forms.Field, member: Member) -> None:
    living = [it for it in member.characters.all() if it.is_living]
    offer(field, living, lambda it: f"{it}, a dwarf" if it.is_dwarf else it.name)
