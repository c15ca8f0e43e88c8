from typing import Any

from django.urls import reverse

from battles.games.azgh_raban.actions.base import (
    TABLE,
    TableAction,
    offer_characters,
    pick_character,
)
from battles.games.azgh_raban.services import challenges
from ledgers.actions.fields import pick_member
from warroom.accounts.models import Member
from warroom.web.actions import Action, Done
from warroom.web.fields import offer


class TavernAction(Action[None]):
    def back_url(self) -> str:
        return reverse("tavern")


class ChallengeToRaban(TavernAction):
    """The game begins once your opponent and the judicator have accepted."""

    route = "tavern/challenge/"
    heading = "Challenge a member to Azgh raban"
    button = "Challenge"

    opponent = pick_member()
    judicator = pick_member(required=False, empty_label="The house's automatic judicator")
    character = pick_character()

    def prepare(self) -> None:
        others = list(Member.objects.filter(is_active=True).exclude(pk=self.actor.pk))
        offer(self.fields["opponent"], others)
        offer(self.fields["judicator"], others)
        offer_characters(self.fields["character"], self.actor)

    def perform(self, data: dict[str, Any]) -> Done:
        return Done.at(challenges.challenge(actor=self.actor, **data), "The challenge is sent.")


class PlayRabanComputer(TavernAction):
    """The house judges, and the computer seals its split before you whisper yours."""

    route = "tavern/computer/"
    heading = "Play the computer"
    button = "Sit down"

    character = pick_character()

    def prepare(self) -> None:
        offer_characters(self.fields["character"], self.actor)

    def perform(self, data: dict[str, Any]) -> Done:
        return Done.at(challenges.play_the_computer(actor=self.actor, **data), "")


class AcceptRaban(TableAction):
    """As the opponent, or as the judicator."""

    route = TABLE + "accept/"
    heading = "Accept the challenge"
    button = "Accept"

    character = pick_character()

    def permit(self) -> None:
        challenges.require_asked(self.actor, self.subject)

    def prepare(self) -> None:
        offer_characters(self.fields["character"], self.actor)

    def perform(self, data: dict[str, Any]) -> Done:
        challenges.accept(actor=self.actor, table=self.subject, **data)
        return self.done()


class DeclineRaban(TableAction):
    """It counts against nobody. The challenger can take a challenge back in the same way."""

    route = TABLE + "decline/"
    heading = "Decline the challenge"
    button = "Decline"

    def permit(self) -> None:
        challenges.require_asked(self.actor, self.subject)

    def perform(self, data: dict[str, Any]) -> Done:
        challenges.decline(actor=self.actor, table=self.subject)
        return self.done("The challenge is off.")
