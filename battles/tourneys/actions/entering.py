from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from battles.posts.bouts import stakes_in_words
from battles.tourneys import access
from battles.tourneys.actions.running import TOURNEY
from battles.tourneys.guests import Guest, read_guests
from battles.tourneys.models import Entrant, Event, Tourney
from battles.tourneys.models.tourneys import EVENT_CHOICES
from battles.tourneys.options import could_enter
from battles.tourneys.services import entering
from battles.tourneys.views.tourneys import page_about
from ledgers.models import Character
from warroom.core.errors import Refusal
from warroom.core.words import counted, listed
from warroom.web.actions import Action, Done, StaffAction, Subject
from warroom.web.fields import Name, Pick, offer, phrase_field

MAX_LIST_CHARACTERS = 20_000


class Guests(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 8})

    def clean(self, value: Any) -> list[Guest]:
        try:
            guests = read_guests(super().clean(value))
        except Refusal as refusal:
            raise ValidationError(refusal.message, refusal.code) from None
        if not guests:
            raise ValidationError("Give one name or more.")
        return guests


class ChoosesEvents(Action[Subject]):
    stale_page = staticmethod(page_about)

    events = forms.MultipleChoiceField(choices=EVENT_CHOICES, widget=forms.CheckboxSelectMultiple)

    def offer_events(self, events: Iterable[Event]) -> None:
        """All are ticked to begin with."""

        def label(it: Event) -> str:
            stakes = stakes_in_words(it.stakes, it.tourney.rulings)
            return f"{it}, {it.get_stakes_display().lower()}. {stakes}" if it.stakes else str(it)

        choices = self.fields["events"].widget.choices = [(it.kind, label(it)) for it in events]
        self.initial["events"] = [kind for kind, _ in choices]


class EnterTourney(ChoosesEvents[Tourney]):
    """Your character's name and skills will be on its public record. You can withdraw later."""

    route = TOURNEY + "enter/"
    model = Tourney
    heading = "Enter {subject}"
    button = "Enter"
    field_order = ["character"]

    character = Pick(Character.objects.all())
    consents = forms.BooleanField(
        label="I consent to the stakes: my character may be wounded, maimed or killed",
        required=False,
    )
    mystery_name = Name(
        label="As a mystery knight, called",
        help_text="Only you and staff know who it is, until a wound or the tourney's end.",
        required=False,
    )
    phrase = phrase_field()

    def prepare(self) -> None:
        self.offer_events(events := self.subject.events.all())
        able = could_enter(self.actor, self.subject)
        offer(self.fields["character"], able, _as_offered)
        if len(able) == 1:
            self.initial.setdefault("character", able[0].pk)
        self.fields["consents"].widget.is_empty = not any(it.is_risky for it in events)

    def perform(self, data: dict[str, Any]) -> Done:
        entrant = entering.enter(actor=self.actor, tourney=self.subject, **data)
        return Done.at(entrant, f"{entrant} is entered. {_warning([entrant])}".strip())


class AddEntrants(StaffAction[Tourney], ChoosesEvents[Tourney]):
    """A character's name enters that character. Anyone else is a guest, who is in no ledger."""

    route = TOURNEY + "entrants/new/"
    model = Tourney
    heading = "Add entrants to {subject}"
    button = "Add them"
    field_order = ["names"]

    names = Guests(
        help_text="One to a line, with a guest's skill after the name, like Ser Hugh +3.",
        max_length=MAX_LIST_CHARACTERS,
    )

    def prepare(self) -> None:
        self.offer_events(self.subject.events.all())

    def perform(self, data: dict[str, Any]) -> Done:
        added = entering.add_entrants(actor=self.actor, tourney=self.subject, **data)
        known = sum(bool(it.character) for it in added)
        news = f"Added {counted(known, 'character')} and {counted(len(added) - known, 'guest')}."
        return Done.at(self.subject, f"{news} {_warning(added)}".strip())


class WithdrawFromTourney(ChoosesEvents[Entrant]):
    """Once the draw is made, this cannot be taken back, and the next opponent goes through."""

    route = "tourney-entrants/<int:pk>/withdraw/"
    model = Entrant
    heading = "Withdraw {subject}?"
    button = "Withdraw"

    def permit(self) -> None:
        access.require_may_withdraw(self.actor, self.subject)

    def prepare(self) -> None:
        self.offer_events(it.event for it in entering.entries_to_come(self.subject))

    def perform(self, data: dict[str, Any]) -> Done:
        entering.withdraw(actor=self.actor, entrant=self.subject, **data)
        return Done.at(self.subject, f"{self.subject} is withdrawn.")


def _warning(entrants: Iterable[Entrant]) -> str:
    busy = listed(it.character for it in entrants if it.character and it.character.claim_id)
    return busy and f"A commander forfeits any round that comes before the battle's end: {busy}."


def _as_offered(character: Character) -> str:
    return character.name + " (now a commander, who cannot fight)" * bool(character.claim_id)
