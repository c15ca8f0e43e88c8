from typing import Any

from django import forms
from django.urls import reverse

from battles.games.azgh_raban import access
from battles.games.azgh_raban.actions.base import TABLE, SeatField, TableAction, offer_seats
from battles.games.azgh_raban.models import Onlooker, Patron
from battles.games.azgh_raban.services import chat, order
from ledgers.actions.fields import pick_member
from warroom.accounts.models import Member
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import Line, Reason


class SayAtTable(TableAction):
    """Everyone can read it. Start with /me to emote."""

    route = TABLE + "say/"
    heading = "Speak at the table"
    button = "Say"
    takes_the_lock = False

    text = Line(max_length=255)

    def perform(self, data: dict[str, Any]) -> Done:
        chat.say(actor=self.actor, table=self.subject, **data)
        return self.done(anchor="#chat")


class DealWithOnlooker(TableAction):
    """A hushed onlooker cannot speak. A removed one cannot bet either, and their words go too."""

    route = TABLE + "onlookers/"
    heading = "Hush or remove an onlooker"

    member = pick_member(label="Onlooker")
    standing = forms.ChoiceField(
        choices=Onlooker.Standing.choices, widget=forms.RadioSelect, initial="hushed"
    )

    def permit(self) -> None:
        access.require_keeps_order(self.actor, self.subject)

    def perform(self, data: dict[str, Any]) -> Done:
        order.set_standing(actor=self.actor, table=self.subject, **data)
        return self.done(anchor="#chat")


class SteppingIn(TableAction):
    def permit(self) -> None:
        access.require_involved(self.actor, self.subject)


class RuleOnSilence(SteppingIn):
    """The player whom the table waits for loses the game, and the bets are paid. The judicator can
    rule so at any time, and the opponent or a bettor once the deadline has passed."""

    route = TABLE + "silence/"
    heading = "A player does not go on"
    button = "End the game"

    player = SeatField(label="Who loses?")
    is_refusal = forms.BooleanField(
        label="It is a refusal at 0-2, which brands a coward",
        help_text="Only the judicator can rule so.",
        required=False,
    )

    def prepare(self) -> None:
        offer_seats(self.fields["player"], self.subject)

    def perform(self, data: dict[str, Any]) -> Done:
        order.rule_on_silence(actor=self.actor, table=self.subject, **data)
        return self.done()


class CallOffRaban(SteppingIn):
    """Nobody wins, and the bets are returned. The judicator can do this at any time, and a player
    or a bettor once both players have missed the deadline. In a tournament, both lose."""

    route = TABLE + "call-off/"
    heading = "Call off the game?"
    button = "Call it off"

    def perform(self, data: dict[str, Any]) -> Done:
        order.call_off(actor=self.actor, table=self.subject)
        return self.done("The game is called off.")


class HandToTheHouse(SteppingIn):
    """The automatic judicator carries on. A player can ask once the deadline has passed."""

    route = TABLE + "house/"
    heading = "Hand the table to the house?"
    button = "Hand it over"

    def perform(self, data: dict[str, Any]) -> Done:
        order.hand_to_the_house(actor=self.actor, table=self.subject)
        return self.done()


class BarFromJudging(StaffAction[Member]):
    """The house takes over the tables and tournaments that a barred member judges."""

    route = "members/<str:username>/judging/"
    model = Member
    heading = "May {subject} judge Azgh raban?"

    is_barred = forms.BooleanField(label="Barred from judging", required=False)
    reason = Reason()

    def prepare(self) -> None:
        self.initial["is_barred"] = Patron.objects.filter(
            member=self.subject, is_barred=True
        ).exists()

    def back_url(self) -> str:
        return reverse("members")

    def perform(self, data: dict[str, Any]) -> Done:
        return Done.at(
            order.bar_from_judging(actor=self.actor, member=self.subject, **data), "Saved."
        )
