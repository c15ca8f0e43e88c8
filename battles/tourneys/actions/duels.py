from typing import Any

from django import forms
from django.urls import reverse

from battles.posts.bouts import stakes_in_words
from battles.rules.bouts.records import STAKES_FOR, STAKES_NAMES, Kind
from battles.tourneys import access
from battles.tourneys.models import Duel
from battles.tourneys.services import duels
from battles.tourneys.views.duels import page_about, scene_of
from ledgers.access import played_by
from ledgers.models import Character
from ledgers.selectors.forces import listed_characters
from warroom.accounts.viewer import Viewer
from warroom.web.actions import Action, Done, StaffAction
from warroom.web.fields import Markdown, Pick, Reason, Seen, offer, phrase_field
from warroom.world.models import World

DUEL = "duels/<int:pk>/"


def stakes_field(kind: Kind, **options: Any) -> forms.ChoiceField:
    choices = [(it, STAKES_NAMES[it]) for it in STAKES_FOR[kind]]
    return forms.ChoiceField(label="Stakes", choices=choices, initial=choices[0][0], **options)


class ChallengeToDuel(Action[None]):
    """By sending it you consent to its stakes. The other player sees the odds before answering."""

    route = "duels/new/"
    heading = "Challenge to a duel"
    button = "Send the challenge"

    challenger = Pick(Character.objects.all(), label="Your character")
    opponent = Pick(Character.objects.all(), label="Challenges")
    stakes = stakes_field("duel", widget=forms.RadioSelect)
    at_once = forms.BooleanField(
        label="Play it all at once",
        help_text="Otherwise it goes a round at a time, so that you can write between them.",
        required=False,
    )
    words = Markdown(label="In your own words", required=False)
    phrase = phrase_field()

    def prepare(self) -> None:
        free, rulings = Character.State.FREE, World.load().contest_rulings
        offer(self.fields["challenger"], played_by(self.actor).filter(state=free, claim=None))
        offer(self.fields["opponent"], listed_characters(Viewer(self.actor)).filter(state=free))
        self.fields["stakes"].widget.choices = [
            (it, f"{STAKES_NAMES[it]}. {stakes_in_words(it, rulings)}") for it in STAKES_FOR["duel"]
        ]

    def back_url(self) -> str:
        return reverse("duels")

    def perform(self, data: dict[str, Any]) -> Done:
        return Done.at(duels.challenge(actor=self.actor, **data), "The challenge is sent.")


class DuelAction(Action[Duel]):
    model = Duel
    stale_page = staticmethod(page_about)

    def is_visible(self) -> bool:
        return access.visible_duels(Viewer(self.actor)).filter(pk=self.subject.pk).exists()

    def permit(self) -> None:
        access.require_in_or_staff(self.actor, self.subject)


class AcceptDuel(DuelAction):
    """You consent to its stakes. Once it has begun, neither of you can leave it."""

    route = DUEL + "accept/"
    heading = "Accept the duel?"
    button = "Accept"
    template = "tourneys/accept_duel.html"

    phrase = phrase_field()

    def permit(self) -> None:
        access.require_plays(self.actor, self.subject.opponent)

    def scene(self) -> dict[str, Any]:
        return scene_of(self.subject, Viewer(self.actor))

    def perform(self, data: dict[str, Any]) -> Done:
        duels.accept(actor=self.actor, duel=self.subject, **data)
        return Done.at(self.subject, "")


class DeclineDuel(DuelAction):
    """Either player can, until it is accepted. So can staff."""

    route = DUEL + "decline/"
    heading = "Call off {subject}?"
    button = "Call it off"

    def perform(self, data: dict[str, Any]) -> Done:
        duels.decline(actor=self.actor, duel=self.subject)
        return Done.at(self.subject, "")


class FightDuel(DuelAction):
    """Either player rolls for both."""

    route = DUEL + "fight/"
    heading = "{subject}"
    button = "Fight"

    round_number = Seen()
    to_the_end = forms.BooleanField(label="Fight every round that is left", required=False)

    def prepare(self) -> None:
        self.initial.setdefault("round_number", self.subject.next_round)

    def perform(self, data: dict[str, Any]) -> Done:
        duels.play(actor=self.actor, duel=self.subject, **data)
        return Done.at(self.subject, "")


class VoidDuel(StaffAction[Duel], DuelAction):
    """A wound is lifted, and a death undone. The duel stays on the record, marked as void."""

    route = DUEL + "void/"
    heading = "Void {subject}?"
    button = "Void it"

    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        duels.void_duel(actor=self.actor, duel=self.subject, **data)
        return Done.at(self.subject, "The duel is void.")
