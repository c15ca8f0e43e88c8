"""A day's taxes, standing payments, upkeep and desertion. The clock calls this, holding the lock.

The day is worked out on plain values, and written in bulk: one posting for each cause.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import Sum

from ledgers.listener import listener
from ledgers.models import Castle, Cause, Day, Force, House, Resource, StandingPayment, Stock
from ledgers.selectors.treasury.books import Books, is_in_use, read_books, running_payments
from ledgers.selectors.treasury.estates import Estate, Holding, Shares, total
from ledgers.services.batch import Batch
from ledgers.services.levies import pool_of
from ledgers.services.shortages import tell_of_shortages
from ledgers.services.tidying import disband_the_empty
from warroom.core.numbers import MAX_NUMBER

Harvest = Mapping[int, int]  # the gold that each garrison was given


class Change(NamedTuple):
    house_id: int
    force_id: int
    resource: str
    amount: int
    words: Mapping[str, object]


def collect_dues(day: Day, harvest: Harvest) -> None:
    """In the transaction that makes the `Day`, which is why it happens exactly once."""
    if not is_in_use():
        return
    books = read_books(House.objects.filter(is_extinct=False), running_payments())
    dues = _Dues(books, day)
    for estate in books.estates.values():
        gold = sum(harvest.get(it.pk, 0) for it in estate.holdings)
        dues.tax(estate, estate.tax_on(gold), harvest)
    for payment in books.payments:
        dues.pay(payment)
    dues.desert([it for it in books.estates.values() if not dues.keep_up(it)])
    dues.post()
    StandingPayment.objects.bulk_create(  # as `bulk_update`, which is slow to build
        books.payments,
        batch_size=500,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["state", "days_run", "paid"],
    )
    tell_of_shortages(books, dues.unpaid, dues.deserted)


def tax_late_yield(castle: Castle, day: Day, gold: int) -> None:
    """For a castle's day that failed and is run now. The House's sum is still rounded once."""
    house = castle.house
    if not (gold and house.liege_id and house.tax_percent):
        return
    yields = house.entries.filter(
        posting__cause=Cause.DAILY, posting__source__endswith=f":day:{day.number}", resource="gold"
    )
    whole = yields.aggregate(gold=Sum("change"))["gold"]
    books = read_books(House.objects.filter(pk__in=[house.pk, house.liege_id]))
    estate, dues = books.estates[house.pk], _Dues(books, day)
    dues.tax(estate, estate.tax_on(whole) - estate.tax_on(whole - gold), {castle.garrison_id: gold})
    dues.post(f"castle:{castle.pk}:")


class _Dues:
    def __init__(self, books: Books, day: Day) -> None:
        self.books, self.day = books, day
        self.unpaid: defaultdict[int, Counter[str]] = defaultdict(Counter)  # by House and good
        self.deserted: Counter[int] = Counter()
        self._changes: defaultdict[Cause, list[Change]] = defaultdict(list)
        self._drawn_on: dict[int, Holding] = {}

    def tax(self, vassal: Estate, tax: int, harvest: Harvest) -> None:
        liege = self.books.liege_of(vassal)
        if not (liege and (chest := liege.tax_chest)):
            return
        if shares := vassal.take_tax(min(tax, chest.room_for("gold")), harvest):
            what = f"tax of day {self.day.number}"
            self._debit(Cause.TAX, vassal, "gold", shares, f"{what}, to {liege.name}")
            # An oath is part of the vassal's ledger, and is hidden with it.
            words = {
                "detail": f"{what}, from {vassal.name}",
                "other_force_id": shares[0][0].pk,
                "veiled_detail": f"{what}, from a vassal",
            }
            self._credit(Cause.TAX, liege, chest, "gold", total(shares), words)

    def pay(self, payment: StandingPayment) -> None:
        payer, payee = (self.books.estates[pk] for pk in (payment.payer_id, payment.payee_id))
        payment.days_run += 1
        if payment.days_run == payment.days:
            payment.state = StandingPayment.State.FINISHED
        if (purse := payee.paid_at) is None:
            return
        good, what = payment.resource, f"payment of day {self.day.number}"
        due = min(payment.amount, purse.room_for(good))
        paid = self._charge(Cause.PAYMENT, payer, good, due, f"{what}, to {payee.name}")
        words = {"detail": f"{what}, from {payer.name}"}
        self._credit(Cause.PAYMENT, payee, purse, good, paid, words)
        payment.paid += paid

    def keep_up(self, estate: Estate) -> bool:
        """Whether it paid its upkeep in full."""
        kept, detail, is_paid = estate.men_and_ships, f"upkeep of day {self.day.number}", True
        for rate in self.books.rates:
            cost = rate.cost_of(*kept)
            is_paid &= self._charge(Cause.UPKEEP, estate, rate.resource, cost, detail) == cost
        return is_paid

    def desert(self, unpaid: list[Estate]) -> None:
        books, detail = self.books, f"deserted on day {self.day.number}"
        if not (unpaid and books.desertion_percent):
            return
        pools = dict(Force.objects.filter(kind=Force.Kind.POOL).values_list("house", "pk"))
        levies = dict(Stock.objects.filter(resource=Resource.LEVY).values_list("force", "amount"))
        for estate in unpaid:
            # Its gold may be late through the site's fault.
            if any(it.has_late_castle for it in (estate, *books.vassals_of(estate))):
                continue
            shares = estate.take_deserters(books.desertion_percent)
            self._debit(Cause.DESERTION, estate, Resource.MEN, shares, detail)
            self.deserted[estate.pk] = total(shares)
            if shares and estate.has_levy:
                pool = pools.get(estate.pk) or pool_of(House.objects.get(pk=estate.pk)).pk
                if men := min(total(shares), MAX_NUMBER - levies.get(pool, 0)):
                    home = Change(estate.pk, pool, Resource.LEVY, men, {"detail": detail})
                    self._changes[Cause.DESERTION].append(home)

    def post(self, source_prefix: str = "") -> None:
        if not self._changes:
            return
        goods = {it.resource for changes in self._changes.values() for it in changes}
        held = Stock.objects.filter(resource__in=goods, of_house=None, force__is_disbanded=False)
        stocks, batch = {(it.force_id, it.resource): it for it in held}, Batch()
        for cause, changes in self._changes.items():
            source = f"{source_prefix}{cause}:{self.day.number}"
            batch.begin(cause, actor=None, source=source, at=self.day.due_at)
            for it in changes:
                if (key := (it.force_id, it.resource)) not in stocks:
                    stocks[key] = Stock(force_id=it.force_id, resource=it.resource)
                    batch.add(stocks[key])
                batch.change_stock(stocks[key], it.house_id, it.amount, **it.words)
        batch.flush()
        drawn_on = self._drawn_on.values()
        if emptied := [it.pk for it in drawn_on if not any(it.amounts.values())]:
            disband_the_empty(emptied)
        if any(it.is_claimed for it in drawn_on):
            listener().ledgers_edited(None)  # a siege's fight may have a tally that waits

    def _charge(self, cause: Cause, estate: Estate, good: str, due: int, detail: str) -> int:
        shares = estate.take(good, due)
        self._debit(cause, estate, good, shares, detail)
        if (paid := total(shares)) < due:
            self.unpaid[estate.pk][good] += due - paid
        return paid

    def _debit(self, cause: Cause, estate: Estate, good: str, shares: Shares, detail: str) -> None:
        for holding, share in shares:
            self._drawn_on[holding.pk] = holding
            change = Change(estate.pk, holding.pk, good, -share, {"detail": detail})
            self._changes[cause].append(change)

    def _credit(
        self,
        cause: Cause,
        estate: Estate,
        holding: Holding,
        good: str,
        amount: int,
        words: Mapping[str, object],
    ) -> None:
        if holding.add(good, amount):
            self._changes[cause].append(Change(estate.pk, holding.pk, good, amount, words))
