import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from battles.games.azgh_raban import access
from battles.games.azgh_raban.actions.base import MAX_GUEST_NAME, offer_characters, pick_character
from battles.games.azgh_raban.actions.challenges import TavernAction
from battles.games.azgh_raban.models import Entrant, Tournament
from battles.games.azgh_raban.services import tournaments
from warroom.web.actions import Action, Done
from warroom.web.fields import Name

TOURNAMENT = "tavern/tournaments/<int:pk>/"
_DWARF = re.compile(r"\s*(?:[(\[](?:a )?dwarf[)\]]|[-,:–]\s*(?:a )?dwarf\b)", re.IGNORECASE)
_LIST_MARK = re.compile(r"^(?:[0-9]+[.)]|[-*•])\s+")


class GuestList(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 3})

    def clean(self, value: Any) -> list[tuple[str, bool]]:
        guests = []
        for number, line in enumerate(super().clean(value).splitlines(), 1):
            entries = re.split(r"[,;]", _DWARF.sub(" (dwarf)", _LIST_MARK.sub("", line.strip())))
            try:
                for name, marks in (_DWARF.subn("", it) for it in entries if it.strip()):
                    guests.append((Name(max_length=MAX_GUEST_NAME).clean(name), bool(marks)))
            except ValidationError as error:
                raise ValidationError(f"Line {number}: {error.messages[0]}") from None
        return guests


class OpenTournament(TavernAction):
    """Members enter it, and you start it when they are all in."""

    route = "tavern/tournaments/new/"
    heading = "Open a tournament"
    button = "Open it"

    name = Name()
    kind = forms.ChoiceField(
        choices=Tournament.Kind.choices, widget=forms.RadioSelect, initial="round_robin"
    )
    judges = forms.BooleanField(
        label="I judge its games",
        help_text="Otherwise the house does, and you can play.",
        required=False,
    )
    guests = GuestList(
        label="Or, if it is played elsewhere, its players",
        help_text="One name to a line, with (dwarf) after a dwarf's. You type in their games.",
        required=False,
        max_length=10_000,
    )

    def perform(self, data: dict[str, Any]) -> Done:
        return Done.at(tournaments.open_tournament(actor=self.actor, **data), "It is open.")


class EnterTournament(Action[Tournament]):
    """You are told when each of your tables is laid."""

    route = TOURNAMENT + "enter/"
    model = Tournament
    heading = "Enter {subject}"
    button = "Enter"

    character = pick_character()

    def prepare(self) -> None:
        offer_characters(self.fields["character"], self.actor)

    def perform(self, data: dict[str, Any]) -> Done:
        entrant = tournaments.enter(actor=self.actor, tournament=self.subject, **data)
        return Done.at(entrant, "You are entered.")


class OrganiserAction(Action[Tournament]):
    model = Tournament

    def permit(self) -> None:
        access.require_runs(self.actor, self.subject)


class StartTournament(OrganiserAction):
    """Entries close, lots are drawn and the first tables are laid."""

    route = TOURNAMENT + "start/"
    heading = "Start {subject}?"
    button = "Draw lots and start"

    def perform(self, data: dict[str, Any]) -> Done:
        tournaments.start(actor=self.actor, tournament=self.subject)
        return Done.at(self.subject, "The lots are drawn.")


class CallOffTournament(OrganiserAction):
    """Finished games stay on the record. The rest are called off, and their bets returned."""

    route = TOURNAMENT + "call-off/"
    heading = "Call off {subject}?"
    button = "Call it off"

    def perform(self, data: dict[str, Any]) -> Done:
        tournaments.call_off(actor=self.actor, tournament=self.subject)
        return Done.at(self.subject, "It is called off.")


class WithdrawEntrant(Action[Entrant]):
    """Games that were played stand, and the rest go to the opponents. A player who withdraws at
    0-2 refuses the third round, and is branded for it."""

    route = "tavern/entrants/<int:pk>/withdraw/"
    model = Entrant
    heading = "Withdraw {subject}?"
    button = "Withdraw"

    def permit(self) -> None:
        tournaments.require_may_withdraw(self.actor, self.subject)

    def perform(self, data: dict[str, Any]) -> Done:
        tournaments.withdraw(actor=self.actor, entrant=self.subject)
        return Done.at(self.subject, f"{self.subject} is withdrawn.")
