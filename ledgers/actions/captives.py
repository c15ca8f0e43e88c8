"""Ransoms, exchanges, releases and executions."""

from collections import Counter
from functools import cached_property
from typing import Any

from ledgers.access import require_holder
from ledgers.actions.base import HolderAction, LedgerAction
from ledgers.actions.bundles import BundleFields
from ledgers.actions.fields import offer_captives, pick_house
from ledgers.actions.instalments import InstalmentFields
from ledgers.bundles import Bundle
from ledgers.models import Character, Deal, House
from ledgers.services import deals, petitions
from ledgers.services.deliveries import Purse
from warroom.accounts.viewer import Viewer
from warroom.web.actions import Done
from warroom.web.fields import Amounts, Markdown, PickMany, offer


class ProposeDeal(InstalmentFields, BundleFields, HolderAction):
    """A ransom, an exchange or any other trade. If they accept, the site carries it out."""

    route = "houses/<slug:slug>/deals/new/"
    heading = "Propose a deal for {subject}"
    button = "Propose it"
    template = "ledgers/propose_deal.html"

    partner = pick_house(label="With")
    text = Markdown(label="In your own words", required=False)

    def prepare(self) -> None:
        offer(
            self.fields["partner"],
            House.objects.filter(is_extinct=False).exclude(pk=self.subject.pk),
        )
        self.offer_instalments()

    @cached_property
    def chosen_partner(self) -> House | None:
        return self.offer_bundles()

    def offer_bundles(self) -> House | None:
        slug = str(self["partner"].value() or "")
        partner = House.objects.filter(slug=slug).first() if slug.isprintable() else None
        if partner:
            self.offer_bundle("give", Purse.of(self.subject), Viewer(self.actor))
            self.offer_bundle("ask", Purse.of(partner), Viewer(self.actor))
        return partner

    def perform(self, data: dict[str, Any]) -> Done:
        gives, asks = self.take_bundle("give", data), self.take_bundle("ask", data)
        data["gives_daily"] = self.take_instalments("give_payment", data)
        data["asks_daily"] = self.take_instalments("ask_payment", data)
        deal = deals.propose_deal(
            actor=self.actor, house=self.subject, gives=gives, asks=asks, **data
        )
        return Done.at(deal, f"{deal.partner} has your proposal.")


class AcceptDeal(LedgerAction[Deal]):
    """It is carried out at once, and cannot be taken back."""

    route = "deals/<int:pk>/accept/"
    model = Deal
    heading = "Accept {subject}"
    button = "Accept"

    def permit(self) -> None:
        require_holder(self.actor, self.subject.partner)

    def perform(self, data: dict[str, Any]) -> Done:
        deals.accept_deal(actor=self.actor, deal=self.subject)
        return Done.at(self.subject, "The deal is done.")


class RefuseDeal(AcceptDeal):
    route = "deals/<int:pk>/refuse/"
    heading = "Refuse {subject}"
    button = "Refuse"

    def perform(self, data: dict[str, Any]) -> Done:
        deals.refuse_deal(actor=self.actor, deal=self.subject)
        return Done.at(self.subject, "")


class WithdrawDeal(LedgerAction[Deal]):
    route = "deals/<int:pk>/withdraw/"
    model = Deal
    heading = "Withdraw {subject}"
    button = "Withdraw"

    def permit(self) -> None:
        require_holder(self.actor, self.subject.proposer)

    def perform(self, data: dict[str, Any]) -> Done:
        deals.withdraw_deal(actor=self.actor, deal=self.subject)
        return Done.at(self.subject, "")


class CaptivesForm(HolderAction):
    captives = Amounts(label="Men")
    characters = PickMany(Character.objects.all())

    def prepare(self) -> None:
        held: Counter[House] = Counter()
        for force in self.subject.forces.active():
            held.update(force.captives)
        offer_captives(self.fields["captives"], held)
        prisoners = Character.objects.filter(force__house=self.subject, state="captive")
        offer(self.fields["characters"], prisoners)

    def chosen(self, data: dict[str, Any]) -> Bundle:
        return Bundle(
            captives=data["captives"], characters=tuple(it.pk for it in data["characters"])
        )


class Release(CaptivesForm):
    """They go home to their own House's seat, for nothing."""

    route = "houses/<slug:slug>/captives/release/"
    heading = "Release {subject}'s captives"
    button = "Release them"

    def perform(self, data: dict[str, Any]) -> Done:
        deals.release(actor=self.actor, house=self.subject, captives=self.chosen(data))
        return Done.at(self.subject, "They are free.")


class AskToExecute(CaptivesForm):
    """Nobody dies unless staff approve."""

    route = "houses/<slug:slug>/captives/execute/"
    heading = "Ask to execute captives"
    button = "Ask staff"

    def perform(self, data: dict[str, Any]) -> Done:
        captives = self.chosen(data)
        petition = petitions.ask_to_execute(actor=self.actor, house=self.subject, captives=captives)
        return Done.at(petition, "Staff have your request.")
