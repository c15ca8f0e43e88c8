"""What the tavern's actions share."""

from typing import Any

from django import forms

from battles.games.azgh_raban import access
from battles.games.azgh_raban.fields import SplitField
from battles.games.azgh_raban.models import Table
from battles.games.azgh_raban.views.tables import page_about
from ledgers.models import Character
from warroom.accounts.models import Member
from warroom.web.actions import Action, Done
from warroom.web.fields import Pick, offer
from warroom.world.trials import trial

TABLE = "tavern/tables/<int:pk>/"
MAX_GUEST_NAME = 24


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


class SplitAction(TableAction):
    """A page shows how a split was read before it binds. The API binds it in one call."""

    template = "tavern/splits.html"

    preview = forms.BooleanField(
        required=False,
        initial=True,
        widget=forms.HiddenInput,
        help_text="Set it to see how the text is read, with nothing saved.",
    )

    def seal(self, data: dict[str, Any]) -> str:
        """Calls the service, and returns any warning."""
        raise NotImplementedError

    def sealed_message(self, data: dict[str, Any]) -> str:
        return ""

    def perform(self, data: dict[str, Any]) -> Done:
        with trial() as tried:
            warning, tried.is_kept = self.seal(data), not data["preview"]
        if tried.is_kept:
            return self.done(f"{self.sealed_message(data)} {warning}".strip())
        splits = [
            {"field": name, "label": field.label, "pools": list(data[name])}
            for name, field in self.fields.items()
            if isinstance(field, SplitField)
        ]
        return Done("", self.back_url(), preview={"splits": splits, "warning": warning})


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
