"""The fields of a deal that make up a standing payment each way."""

from typing import Any

from django import forms

from ledgers.models import Good
from ledgers.models.dues import MAX_PAYMENT_DAYS
from ledgers.services.payments import Instalments
from warroom.core.errors import Refusal
from warroom.web.fields import Number

_PREFIXES = ("give_payment", "ask_payment")


def _good() -> forms.CharField:
    return forms.CharField(label="Paid in", widget=forms.Select, max_length=80, required=False)


def _amount() -> Number:
    return Number(label="How much a day", min_value=1, required=False)


def _days() -> Number:
    return Number(
        label="For how many days", min_value=1, max_value=MAX_PAYMENT_DAYS, required=False
    )


class InstalmentFields(forms.Form):
    give_payment_good = _good()
    give_payment_amount = _amount()
    give_payment_days = _days()
    ask_payment_good = _good()
    ask_payment_amount = _amount()
    ask_payment_days = _days()

    def offer_instalments(self) -> None:
        goods = sorted(Good.objects.values_list("slug", "name"), key=lambda it: it[0] != "gold")
        for prefix in _PREFIXES:
            self.fields[f"{prefix}_good"].widget.choices = goods

    def has_instalments(self) -> bool:
        names = (f"{prefix}_{it}" for prefix in _PREFIXES for it in ("amount", "days"))
        return any(self[name].value() for name in names)

    def take_instalments(self, prefix: str, data: dict[str, Any]) -> Instalments | None:
        good, amount, days = (data.pop(f"{prefix}_{it}") for it in ("good", "amount", "days"))
        if not (amount or days):
            return None
        if not (amount and days):
            message = "A standing payment needs both an amount a day and a number of days."
            field = f"{prefix}_{'days' if amount else 'amount'}"
            raise Refusal("bad_payment", message, field=field)
        return Instalments(good or "gold", amount, days)
