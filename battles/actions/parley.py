from functools import cached_property
from typing import Any

from django import forms

from battles.access import require_captain, require_voice
from battles.actions.base import CaptainAction, TopicAction
from battles.models import Offer, Party, Topic
from battles.rules.sides import SIDES, enemy_of
from battles.services import parley
from battles.services.bargains import purse_of
from ledgers.actions.bundles import BundleFields
from ledgers.actions.fields import pick_house
from warroom.accounts.viewer import Viewer
from warroom.web.actions import Done
from warroom.web.fields import Markdown, Name, phrase_field


def _champion() -> Name:
    return Name(label="Your champion", required=False, help_text="Single combat kills nobody.")


class AddPost(TopicAction[Topic]):
    route = "topics/<int:pk>/posts/new/"
    model = Topic
    heading = "Speak in the parley"
    button = "Post"
    stale_page = None  # the form keeps what was written

    body = Markdown(label="Your words")

    def permit(self) -> None:
        require_voice(self.actor, self.topic)

    def perform(self, data: dict[str, Any]) -> Done:
        post = parley.add_post(actor=self.actor, topic=self.topic, **data)
        return Done("", f"{self.back_url()}#post-{post.pk}", post.pk)


class OfferTerms(CaptainAction[Topic], BundleFields):
    """If the enemy accepts, the site carries them out. They replace any offer that is open."""

    route = "topics/<int:pk>/terms/new/"
    model = Topic
    heading = "Offer terms"
    button = "Offer these terms"
    template = "battles/offer_terms.html"
    stale_page = None

    outcome = forms.ChoiceField(
        label="If they are accepted", choices=Offer.Outcome.choices, widget=forms.RadioSelect
    )
    text = Markdown(label="In your own words", required=False)
    castle_to = pick_house(
        label="A yielded castle passes to", required=False, empty_label="The leading besieger"
    )

    def prepare(self) -> None:
        super().prepare()
        self.fields["castle_to"].widget.is_empty = not self.topic.is_siege
        self.fields["outcome"].widget.choices = [
            (it.value, Offer(topic=self.topic, outcome=it).terms)
            for it in Offer.Outcome
            if self.topic.is_siege or it != Offer.Outcome.GOES_ON
        ]

    @cached_property
    def parties(self) -> list[Party]:
        """Who gives and who is asked, once the page knows whose offer it is."""
        side = self["side"].value()
        if side not in SIDES:
            return []
        for prefix, payer in (("give", side), ("ask", enemy_of(side))):
            self.offer_bundle(prefix, purse_of(self.topic, payer), Viewer(self.actor))
        return [self.topic.party(side), self.topic.party(enemy_of(side))]

    def perform(self, data: dict[str, Any]) -> Done:
        gives, asks = self.take_bundle("give", data), self.take_bundle("ask", data)
        offer = parley.offer_terms(
            actor=self.actor, topic=self.topic, gives=gives, asks=asks, **data
        )
        return Done.at(offer, "The terms are offered.")


class Challenge(CaptainAction[Topic]):
    """One opposed roll with no bonuses, made as soon as the enemy accepts."""

    route = "topics/<int:pk>/challenges/new/"
    model = Topic
    heading = "Propose single combat"
    button = "Throw down the gauntlet"
    stale_page = None

    champion = _champion()
    stakes = forms.ChoiceField(
        label="What it settles", choices=Offer.Stakes.choices, widget=forms.RadioSelect
    )
    text = Markdown(label="In your own words", required=False)
    phrase = phrase_field()

    def perform(self, data: dict[str, Any]) -> Done:
        offer = parley.challenge(actor=self.actor, topic=self.topic, **data)
        return Done.at(offer, "The challenge is made.")


class AnswerOffer(TopicAction[Offer]):
    model = Offer

    def permit(self) -> None:
        require_captain(self.actor, self.topic, self.subject.to_side)


class AcceptOffer(AnswerOffer):
    """It is carried out at once, and cannot be taken back."""

    route = "offers/<int:pk>/accept/"
    heading = "Accept {subject}?"
    button = "Accept"
    template = "battles/accept_offer.html"

    champion = _champion()
    phrase = phrase_field()

    def prepare(self) -> None:
        for field in self.fields.values():
            field.widget.is_empty = self.subject.duel is None

    def perform(self, data: dict[str, Any]) -> Done:
        parley.accept_offer(actor=self.actor, offer=self.subject, **data)
        return self.done()


class RefuseOffer(AnswerOffer):
    route = "offers/<int:pk>/refuse/"
    heading = "Refuse {subject}"
    button = "Refuse"

    def perform(self, data: dict[str, Any]) -> Done:
        parley.refuse_offer(actor=self.actor, offer=self.subject)
        return self.done()


class WithdrawOffer(TopicAction[Offer]):
    route = "offers/<int:pk>/withdraw/"
    model = Offer
    heading = "Withdraw {subject}"
    button = "Withdraw"

    def permit(self) -> None:
        require_captain(self.actor, self.topic, self.subject.on)

    def perform(self, data: dict[str, Any]) -> Done:
        parley.withdraw_offer(actor=self.actor, offer=self.subject)
        return self.done()
