"""A House's budget, from what one viewer may know."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from ledgers.access import Sight, holds, visible_deals
from ledgers.models import House, StandingPayment
from ledgers.selectors.journal import resource_names
from ledgers.selectors.treasury.books import read_books
from ledgers.selectors.treasury.estates import Estate
from ledgers.selectors.treasury.forecast import (
    FORECAST_DAYS,
    WARNING_DAYS,
    Line,
    next_day,
    runs_out,
)
from warroom.accounts.viewer import Viewer


@dataclass(frozen=True)
class GoodBudget:
    resource: str
    name: str
    held: int
    lines: list[Line]
    unpaid: int  # on the last day
    runs_out_in: int | None
    runs_out_on: int | None

    @property
    def income(self) -> int:
        return sum(it.amount for it in self.lines if it.amount > 0)

    @property
    def costs(self) -> int:
        return -sum(it.amount for it in self.lines if it.amount < 0)

    @property
    def net(self) -> int:
        return self.income - self.costs

    @property
    def is_running_out(self) -> bool:
        return self.runs_out_in is not None and self.runs_out_in <= WARNING_DAYS


@dataclass(frozen=True)
class Budget:
    house: Estate
    day: int  # the one that ends next
    liege: Estate | None
    vassals: list[Estate]
    payments: list[StandingPayment]
    goods: list[GoodBudget]
    has_dues: bool
    is_whole: bool  # False if dealings with hidden ledgers would be left out


def listed_payments(viewer: Viewer) -> QuerySet[StandingPayment]:
    """A standing payment is as secret as its deal."""
    payments = StandingPayment.objects.filter(deal__in=visible_deals(viewer))
    return payments.select_related("deal", "payer", "payee")


def budget_of(viewer: Viewer, house: House) -> Budget:
    """For a viewer who may see the House's ledger."""
    own = Q(payer=house) | Q(payee=house)
    payments = list(listed_payments(viewer).filter(own, state=StandingPayment.State.RUNNING))
    sight = Sight([]) if holds(viewer.member, house) else Sight.of(viewer)
    parties = {pk for it in payments for pk in (it.payer_id, it.payee_id)}
    known = Q(pk__in={house.pk, house.liege_id or house.pk, *parties})
    books = read_books(House.objects.filter(known | Q(liege=house) & sight.sees("pk")), payments)

    estate, names = books.estates[house.pk], resource_names()
    lines, ends = next_day(books, estate), runs_out(books, estate, FORECAST_DAYS)
    unpaid = dict(house.shortages.values_list("resource", "unpaid")) if sight.is_whole else {}
    goods = [
        GoodBudget(
            resource=good,
            name=names.get(good, good),
            held=sum(it.amounts[good] for it in estate.holdings),
            lines=[it for it in lines if it.resource == good],
            unpaid=unpaid.get(good, 0),
            runs_out_in=ends.get(good),
            runs_out_on=books.day + ends[good] if good in ends else None,
        )
        for good in dict.fromkeys(["gold", "food", *(it.resource for it in lines)])
    ]
    return Budget(
        house=estate,
        day=books.day + 1,
        liege=books.liege_of(estate),
        vassals=books.vassals_of(estate),
        payments=payments,
        goods=goods,
        has_dues=books.has_dues(estate),
        is_whole=sight.is_whole,
    )
