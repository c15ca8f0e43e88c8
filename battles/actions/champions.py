"""Single combat where the house rules make it a duel between characters."""

from collections.abc import Callable
from typing import Any

from django import forms

from battles.access import require_captain, require_player_of, sides_captained
from battles.actions.base import CaptainAction, TopicAction
from battles.models import Champion, Offer, Topic
from battles.rules.bouts.records import STAKES_NAMES
from battles.rules.sides import enemy_of
from battles.selectors.champions import (
    Matchup,
    able_answers,
    arms_of,
    chance_with,
    known_champions,
    peril_in_words,
)
from battles.services import champions
from ledgers.models import Character
from ledgers.selectors.forces import listed_characters
from warroom.accounts.viewer import Viewer
from warroom.web.actions import Action, Done
from warroom.web.fields import Markdown, Pick, Seen, offer, phrase_field
from warroom.world.models import World


def _character() -> Pick[Character]:
    return Pick(
        Character.objects.all(),
        label="Your champion",
        empty_label=None,
        widget=forms.RadioSelect,
        help_text="Naming your own character is your consent. Another's player is asked, "
        "unless the weapons are blunted.",
    )


def _offer_champions(
    form: Action[Any], able: list[Character], more: Callable[[Character, int], str]
) -> None:
    """A commander from a hidden ledger is offered by name alone."""
    listed = listed_characters(Viewer(form.actor)).filter(pk__in=[it.pk for it in able])
    arms = arms_of(list(listed))

    def label(it: Character) -> str:
        return f"{it}, skill {arms[it.pk]:+}{more(it, arms[it.pk])}" if it.pk in arms else it.name

    offer(form.fields["character"], able, label)
    if len(able) == 1:
        form.initial.setdefault("character", able[0].pk)


class ChallengeWithChampion(CaptainAction[Topic]):
    """A duel between two characters, fought once the enemy names one and both players consent."""

    route = "topics/<int:pk>/champions/new/"
    model = Topic
    heading = "Propose single combat"
    button = "Throw down the gauntlet"
    stale_page = None

    character = _character()
    duel_stakes = forms.ChoiceField(
        label="What the champions risk",
        choices=list(STAKES_NAMES.items()),
        initial="sharp",
        widget=forms.RadioSelect,
    )
    stakes = forms.ChoiceField(
        label="What it settles",
        choices=Offer.Stakes.choices,
        initial=Offer.Stakes.HONOUR.value,
        widget=forms.RadioSelect,
    )
    text = Markdown(label="In your own words", required=False)
    phrase = phrase_field()

    def prepare(self) -> None:
        super().prepare()
        viewer, rulings = Viewer(self.actor), World.load().contest_rulings
        sides = sides_captained(viewer, self.topic)
        side_of = {it: side for side in sides for it in known_champions(viewer, self.topic, side)}
        whose = {side: f", for {self.topic.party(side)}" * (len(sides) > 1) for side in sides}
        _offer_champions(self, list(side_of), lambda it, _: whose[side_of[it]])
        self.fields["duel_stakes"].widget.choices = [
            (stakes, f"{name}: {peril_in_words(stakes, rulings)}")
            for stakes, name in STAKES_NAMES.items()
        ]

    def perform(self, data: dict[str, Any]) -> Done:
        made = champions.challenge_with_champion(actor=self.actor, topic=self.topic, **data)
        return Done.at(made, "The challenge is made.")


class SendChampion(TopicAction[Offer]):
    """The duel is fought as soon as both players have consented, and cannot be taken back."""

    route = "offers/<int:pk>/champion/"
    model = Offer
    heading = "Accept {subject}?"
    button = "Accept"
    template = "battles/accept_offer.html"

    character = _character()
    phrase = phrase_field()

    def permit(self) -> None:
        require_captain(self.actor, self.topic, self.subject.to_side)

    def prepare(self) -> None:
        challenge, shows_odds = self.subject, World.load().shows_odds
        enemy = Matchup(challenge).entrants.get(challenge.on)

        def odds(_: Character, skill: int) -> str:
            if not (enemy and shows_odds):
                return ""
            return f", {chance_with(skill - enemy.skill, challenge.contest_rulings):.1%} to win"

        _offer_champions(self, list(able_answers(Viewer(self.actor), challenge)), odds)

    def perform(self, data: dict[str, Any]) -> Done:
        champions.send_champion(actor=self.actor, offer=self.subject, **data)
        waits = "Your champion is named. The duel waits for a player's consent."
        return Done.at(self.subject, waits if self.subject.is_open else "")


class AnswerForChampion(TopicAction[Champion]):
    """If you consent, the duel is fought as soon as nobody else is awaited."""

    route = "champions/<int:pk>/answer/"
    model = Champion
    heading = "Will {subject} fight?"
    button = "Answer"
    template = "battles/answer_for_champion.html"

    consents = forms.TypedChoiceField(
        label="Your answer",
        choices=[("True", "Yes, on these stakes"), ("False", "No")],
        coerce=lambda it: it == "True",
        widget=forms.RadioSelect,
    )
    against = Seen(required=False, help_text="The id of the other champion, or 0 if none is named.")

    def permit(self) -> None:
        require_player_of(self.actor, self.subject.character)

    def prepare(self) -> None:
        other = Matchup(self.subject.offer).champions.get(enemy_of(self.subject.on))
        self.initial["against"] = other.pk if other else 0

    def perform(self, data: dict[str, Any]) -> Done:
        champions.answer_for_champion(actor=self.actor, champion=self.subject, **data)
        return self.done()
