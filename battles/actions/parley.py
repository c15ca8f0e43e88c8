from functools import cached_property
from typing import Any

from django import forms

from battles.access import require_captain
from battles.actions.base import CaptainAction, TopicAction
from battles.models import Offer, Topic
from battles.rules.sides import SIDES, enemy_of
from battles.services import bargains, parley
from ledgers.access import may_act_for
from ledgers.actions.bundles import BundleFields
from ledgers.actions.fields import pick_house
from ledgers.models import House
from warroom.accounts.viewer import Viewer
from warroom.web.actions import Done
from warroom.web.fields import Markdown, Name, phrase_field


def _champion() -> Name:
    return Name(label="Your champion", required=False, help_text="Single combat kills nobody.")


class OfferTerms(BundleFields, CaptainAction[Topic]):
    """If the enemy accepts, the site carries them out. They replace any offer that is open."""

    route = "topics/<int:pk>/terms/new/"
    model = Topic
    heading = "Offer terms"
    button = "Offer these terms"
    template = "battles/offer_terms.html"
    stale_page = None
    may_give = True  # a borrower may not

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
    def houses(self) -> list[House]:
        return self.offer_bundles()

    def offer_bundles(self) -> list[House]:
        """Who gives and who is asked, once the page knows whose offer it is."""
        side, viewer = self["side"].value(), Viewer(self.actor)
        if side not in SIDES:
            return []
        houses, enemy = bargains.houses_for(self.actor, self.topic, side), enemy_of(side)
        self.may_give = may_act_for(viewer, houses[side])
        if self.may_give:
            self.offer_bundle("give", bargains.purse_of(self.topic, side, houses[side]), viewer)
        else:
            self.offer_nothing("give")
        self.offer_bundle("ask", bargains.purse_of(self.topic, enemy, houses[enemy]), viewer)
        return [houses[side], houses[enemy]]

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


class AgreeToTerms(TopicAction[Offer]):
    """Your House will hand over its part if the captain accepts. Until then you can refuse."""

    route = "offers/<int:pk>/agree/"
    model = Offer
    heading = "Agree to {subject}?"
    button = "Agree"
    template = "battles/accept_offer.html"

    def permit(self) -> None:
        bargains.require_holder_of_either(self.actor, self.subject)

    def perform(self, data: dict[str, Any]) -> Done:
        parley.agree_to_terms(actor=self.actor, offer=self.subject)
        return self.done("The captain can now accept.")


class AcceptOffer(TopicAction[Offer]):
    """It is carried out at once, and cannot be taken back."""

    route = "offers/<int:pk>/accept/"
    model = Offer
    heading = "Accept {subject}?"
    button = "Accept"
    template = "battles/accept_offer.html"

    champion = _champion()
    phrase = phrase_field()

    def permit(self) -> None:
        require_captain(self.actor, self.topic, self.subject.to_side)

    def prepare(self) -> None:
        for field in self.fields.values():
            field.widget.is_empty = self.subject.duel is None

    def perform(self, data: dict[str, Any]) -> Done:
        parley.accept_offer(actor=self.actor, offer=self.subject, **data)
        return self.done()


class RefuseOffer(TopicAction[Offer]):
    route = "offers/<int:pk>/refuse/"
    model = Offer
    heading = "Refuse {subject}"
    button = "Refuse"

    def permit(self) -> None:
        bargains.require_say(self.actor, self.subject, self.subject.to_side)

    def perform(self, data: dict[str, Any]) -> Done:
        parley.refuse_offer(actor=self.actor, offer=self.subject)
        return self.done()


class WithdrawOffer(TopicAction[Offer]):
    route = "offers/<int:pk>/withdraw/"
    model = Offer
    heading = "Withdraw {subject}"
    button = "Withdraw"

    def permit(self) -> None:
        bargains.require_say(self.actor, self.subject, self.subject.on)

    def perform(self, data: dict[str, Any]) -> Done:
        parley.withdraw_offer(actor=self.actor, offer=self.subject)
        return self.done()
