from typing import Any

from django import forms
from django.urls import reverse

from ledgers.access import require_holder
from ledgers.actions.base import LedgerAction
from ledgers.actions.fields import offer_goods, pick_house
from ledgers.models import Castle, Force, Good, Price
from ledgers.selectors.castles import daily_balance
from ledgers.selectors.journal import resource_names
from ledgers.services import economy
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import Amounts, Line, Number, Reason


class SetYields(StaffAction[Castle]):
    """What its generator adds each day, unless it is besieged."""

    route = "castles/<int:pk>/yields/"
    model = Castle
    heading = "The yields of {subject}"

    goods = Amounts(label="Each day")
    reason = Reason()

    def prepare(self) -> None:
        offer_goods(self.fields["goods"])
        self.initial["goods"] = self.subject.yields
        self.fields[
            "goods"
        ].help_text = f"It eats {daily_balance(self.subject).eaten:,} food a day."

    def perform(self, data: dict[str, Any]) -> Done:
        economy.set_yields(actor=self.actor, castle=self.subject, **data)
        return Done.at(self.subject, "The yields are saved.")


class SetPrice(StaffAction[None]):
    route = "prices/"
    heading = "Set a price"

    resource = forms.CharField(label="Of", widget=forms.Select, max_length=80)
    gold = Number(min_value=0, required=False, help_text="Empty takes it off the list.")
    lot = Number(label="For how many", min_value=1, initial=1)

    def prepare(self) -> None:
        goods = Good.objects.exclude(slug="gold").values_list("slug", "name")
        self.fields["resource"].widget.choices = [*goods, ("ships", "Ships")]

    def back_url(self) -> str:
        return reverse("goods")

    def perform(self, data: dict[str, Any]) -> Done:
        economy.set_price(actor=self.actor, **data)
        return Done("The price list is saved.", self.back_url())


class Buy(LedgerAction[Castle]):
    """The castle pays from its own gold. Ships join a fleet in its port."""

    route = "castles/<int:pk>/buy/"
    model = Castle
    heading = "Buy for {subject}"
    template = "ledgers/buy.html"

    goods = Amounts(label="How many")
    at_most = Number(label="Pay no more than", min_value=0, required=False)
    quote = Number(
        min_value=0,
        required=False,
        widget=forms.HiddenInput,
        help_text="The total that you expect. Any other is refused. Leave it out to buy at once.",
    )

    total: int | None = None  # for the page to show

    def permit(self) -> None:
        require_holder(self.actor, self.subject.house)

    def prepare(self) -> None:
        names, field = resource_names(), self.fields["goods"]
        field.widget.rows = tuple(
            (price.resource, f"{names[price.resource]}, {price}", None)
            for price in Price.objects.all()
            if price.resource != "ships" or self.subject.place.terrain != "inland"
        )
        field.help_text = f"It has {self.subject.garrison.amounts.get('gold', 0):,} gold."

    def perform(self, data: dict[str, Any]) -> Done:
        quote = data.pop("quote")
        if "quote" in self.data:  # a page always sends it, and leaves it blank to ask for the total
            self.total = economy.quote_purchase(actor=self.actor, castle=self.subject, **data)
            if quote is None:
                return Done("", self.back_url(), preview={"quote": self.total})
        cost = economy.buy(actor=self.actor, castle=self.subject, quote=quote, **data)
        return Done.at(self.subject, f"Bought, for {cost:,} gold.")


class SendGoods(LedgerAction[Force]):
    """They arrive at once, at that House's seat if it is not besieged."""

    route = "forces/<int:pk>/send/"
    model = Force
    heading = "Send goods from {subject}"
    button = "Send"

    house = pick_house(label="To")
    goods = Amounts()
    note = Line(required=False, max_length=300, help_text="It goes in both journals.")

    def permit(self) -> None:
        require_holder(self.actor, self.subject.house)

    def prepare(self) -> None:
        offer_goods(self.fields["goods"], self.subject.amounts)

    def perform(self, data: dict[str, Any]) -> Done:
        economy.send_goods(actor=self.actor, force=self.subject, **data)
        return Done.at(self.subject, f"{data['house']} has them.")
