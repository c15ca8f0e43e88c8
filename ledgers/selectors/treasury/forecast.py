"""A House's coming days, if nothing changes and others pay it in full.

It never reads what another House has in store, so it cannot give that away.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from ledgers.models import Cause, StandingPayment
from ledgers.selectors.treasury.books import Books
from ledgers.selectors.treasury.estates import Estate, total

WARNING_DAYS, FORECAST_DAYS = 3, 365


@dataclass(frozen=True)
class Line:
    """One of the next day's gains or costs."""

    kind: str  # yield, food, tax, payment or upkeep
    resource: str
    amount: int
    house: Estate | None = None


def next_day(books: Books, estate: Estate) -> list[Line]:
    """Costs are what is due, whether or not the House has it."""
    return [it for it in _lines(books, estate) if it.amount]


def runs_out(books: Books, estate: Estate, within: int) -> dict[str, int]:
    """By good: how many days end up to the first on which there is too little of it."""
    taxes, payments = sum(it.amount for it in _taxes_due_to(books, estate)), _open(books, estate)
    is_taxed, own = _is_taxed(books, estate), estate.copy()
    found: dict[str, int] = {}
    for day in range(1, within + 1):
        harvest, short = _castles_day(own)
        if is_taxed:
            own.take_tax(own.tax_on(sum(harvest.values())), harvest)
        if chest := own.tax_chest:
            chest.add("gold", taxes)
        for it in (it for it in payments if it.days_left >= day):
            if it.payer_id == own.pk:
                if total(own.take(it.resource, it.amount)) < it.amount:
                    short.append(it.resource)
            elif purse := own.paid_at:
                purse.add(it.resource, it.amount)
        kept = own.men_and_ships
        costs = ((rate.resource, rate.cost_of(*kept)) for rate in books.rates)
        if unpaid := [good for good, cost in costs if total(own.take(good, cost)) < cost]:
            own.take_deserters(books.desertion_percent)
        for good in (*short, *unpaid):
            found.setdefault(good, day)
    return found


def may_run_out(books: Books, estate: Estate, within: int) -> bool:
    """False only if `runs_out` would find nothing. It is quick, and reads no other House."""
    kept = estate.men_and_ships
    costs = {rate.resource: rate.cost_of(*kept) for rate in books.rates}
    for payment in books.payments_of(estate):
        if payment.payer_id == estate.pk:
            costs[payment.resource] = costs.get(payment.resource, 0) + payment.amount
    for castle in (it for it in estate.holdings if it.ration):
        loss = max(castle.ration - castle.yields.get("food", 0), 0) + costs.get("food", 0)
        if castle.amounts["food"] < within * loss:
            return True
    for good, cost in costs.items():
        in_reach = [it for it in estate.holdings if it.is_within_reach]
        eaten = sum(it.ration for it in in_reach) if good == "food" else 0
        if sum(it.amounts[good] for it in in_reach) < within * (cost + eaten):
            return True
    return False


def _castles_day(estate: Estate) -> tuple[dict[int, int], list[str]]:
    """The gold that each yields, and food if one of them goes hungry."""
    harvest, short = {}, []
    for it in estate.holdings:
        if it.yields or it.ration:
            added = {good: it.add(good, amount) for good, amount in it.yields.items()}
            harvest[it.pk] = added.get("gold", 0)
            if it.amounts["food"] < it.ration:
                short.append("food")
            it.amounts["food"] = max(it.amounts["food"] - it.ration, 0)
    return harvest, short


def _is_taxed(books: Books, estate: Estate) -> bool:
    liege = books.liege_of(estate)
    return bool(liege and liege.tax_chest)


def _taxes_due_to(books: Books, estate: Estate) -> Iterator[Line]:
    for vassal in books.vassals_of(estate) if estate.tax_chest else ():
        yield Line(Cause.TAX, "gold", vassal.tax_on(vassal.gold_yield), vassal)


def _open(books: Books, estate: Estate) -> list[StandingPayment]:
    """Its payments whose payee has somewhere to take them."""
    return [it for it in books.payments_of(estate) if books.estates[it.payee_id].paid_at]


def _lines(books: Books, estate: Estate) -> Iterator[Line]:
    holdings = estate.holdings
    for good in dict.fromkeys(good for it in holdings for good in it.yields):
        amounts = (min(it.yields.get(good, 0), it.room_for(good)) for it in holdings)
        yield Line("yield", good, sum(amounts))
    yield Line("food", "food", -sum(it.ration for it in holdings))
    if _is_taxed(books, estate):
        yield Line(Cause.TAX, "gold", -estate.tax_on(estate.gold_yield), books.liege_of(estate))
    yield from _taxes_due_to(books, estate)
    for it in _open(books, estate):
        sign, other = (-1, it.payee_id) if it.payer_id == estate.pk else (1, it.payer_id)
        yield Line(Cause.PAYMENT, it.resource, sign * it.amount, books.estates[other])
    for rate in books.rates:
        yield Line(Cause.UPKEEP, rate.resource, -rate.cost_of(*estate.men_and_ships))
