"""Upkeep, lieges and standing payments."""

from typing import Any

from django import forms
from django.urls import reverse

from ledgers.actions.fields import pick_house
from ledgers.models import Good, House, StandingPayment
from ledgers.selectors.treasury.budgets import listed_payments
from ledgers.services import lieges, payments, upkeep
from warroom.accounts.viewer import Viewer
from warroom.web.actions import Action, Done, StaffAction
from warroom.web.fields import Number, Reason, offer


class SetUpkeep(StaffAction[None]):
    """What every House pays each day, in one good. Leave both rates empty to end it."""

    route = "upkeep/"
    heading = "Set upkeep"

    resource = forms.CharField(label="Paid in", widget=forms.Select, max_length=80)
    per_1000_men = Number(
        label="For 1,000 men in armies",
        min_value=0,
        max_value=upkeep.MAX_RATE,
        required=False,
        help_text="Garrisons cost nothing more than their food.",
    )
    per_ship = Number(label="For a ship", min_value=0, max_value=upkeep.MAX_RATE, required=False)
    reason = Reason(required=False)

    def prepare(self) -> None:
        goods = Good.objects.values_list("slug", "name")
        self.fields["resource"].widget.choices = sorted(goods, key=lambda it: it[0] != "gold")

    def back_url(self) -> str:
        return reverse("upkeep-rates")

    def perform(self, data: dict[str, Any]) -> Done:
        data |= {name: data[name] or 0 for name in ("per_1000_men", "per_ship")}
        upkeep.set_upkeep(actor=self.actor, **data)
        return Done("The upkeep is saved.", self.back_url())


class SetLiege(StaffAction[House]):
    """Each day, a share of the gold that its castles yield goes to its liege's seat."""

    route = "houses/<slug:slug>/liege/"
    model = House
    heading = "The liege of {subject}"

    liege = pick_house(required=False)
    tax_percent = Number(label="Tax, in %", min_value=0, max_value=100, required=False)
    reason = Reason(required=False)

    def prepare(self) -> None:
        self.start_from(self.subject)
        offer(self.fields["liege"], lieges.possible_lieges(self.subject))

    def perform(self, data: dict[str, Any]) -> Done:
        data["tax_percent"] = data["tax_percent"] or 0
        lieges.set_liege(actor=self.actor, house=self.subject, **data)
        return Done.at(self.subject, "Saved.")


class EndStandingPayment(Action[StandingPayment]):
    """Nothing more is paid. What has been paid stays, and only a new deal can start it again."""

    route = "standing-payments/<int:pk>/end/"
    model = StandingPayment
    heading = "End {subject}"
    button = "End it"

    def is_visible(self) -> bool:
        return listed_payments(Viewer(self.actor)).contains(self.subject)

    def permit(self) -> None:
        payments.require_may_end(self.actor, self.subject)

    def perform(self, data: dict[str, Any]) -> Done:
        payments.end_payment(actor=self.actor, payment=self.subject)
        return Done.at(self.subject, "The payment is ended.")
