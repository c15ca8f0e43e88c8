"""A day's taxes, standing payments, upkeep and desertion.

Each slice is worked out on plain values. A cause has one posting, which its slices share.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import chain

from django.db.models import QuerySet
from django.urls import reverse

from ledgers.listener import listener
from ledgers.models import Castle, Cause, Day, Entry, House, Resource, StandingPayment, Stock
from ledgers.selectors.treasury.books import Books, is_in_use, read_books, running_payments
from ledgers.selectors.treasury.estates import Estate, Holding, Shares, total
from ledgers.services.days.daybook import Change, Daybook
from ledgers.services.days.progress import Progress
from ledgers.services.days.shortages import tell_of_shortages
from ledgers.services.levies import pools_of
from ledgers.services.tidying import disband_the_empty
from warroom.core.numbers import MAX_NUMBER
from warroom.core.words import counted, listed
from warroom.notices.services import notify_staff
from warroom.world.bulk import any_of

Harvest = Mapping[int, int]  # the gold that each garrison was given
_NAMED_TO_STAFF = 5


def collect_taxes(day: Day, progress: Progress, room: int) -> int:
    taxed = _living().filter(liege__isnull=False, tax_percent__gt=0)
    if not (ids := progress.next_of(taxed, room)):
        return 0
    vassals = dict(House.objects.filter(pk__in=any_of(ids)).values_list("pk", "liege"))
    books = read_books(
        _living().filter(pk__in=any_of({*ids, *filter(None, vassals.values())})),
        only_garrisons=True,
        for_forecast=False,
    )
    yields = _gold_yields(day).filter(house__in=any_of(ids), seq__gt=progress.seq_before)
    dues, harvest = _Dues(books, day), dict(yields.values_list("force", "change"))
    for estate in (books.estates[pk] for pk in vassals):
        gold = sum(harvest.get(it.pk, 0) for it in estate.holdings)
        dues.tax(estate, estate.tax_on(gold), harvest)
    dues.post(progress.postings)
    return len(ids)


def make_payments(day: Day, progress: Progress, room: int) -> int:
    if not (ids := progress.next_of(running_payments(), -(-room // 2))):
        return 0
    payments = list(StandingPayment.objects.filter(pk__in=any_of(ids)))
    parties = {pk for it in payments for pk in (it.payer_id, it.payee_id)}
    dues = _Dues(read_books(House.objects.filter(pk__in=any_of(parties)), for_forecast=False), day)
    for payment in payments:
        dues.pay(payment)
    dues.post(progress.postings)
    StandingPayment.objects.bulk_create(  # as `bulk_update`, which is slow to build
        payments,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["state", "days_run", "paid"],
    )
    progress.unpaid += [(pk, *it) for pk, short in dues.unpaid.items() for it in short.items()]
    return 2 * len(ids)  # each has two Houses


def charge_upkeep(day: Day, progress: Progress, room: int) -> int:
    """Then men desert from those who could not pay it, and each House is told how it stands."""
    if not (progress.unpaid or is_in_use()) or not (ids := progress.next_of(_living(), room)):
        return 0
    books = read_books(
        House.objects.filter(pk__in=any_of(ids)), running_payments().filter(payer__in=any_of(ids))
    )
    dues = _Dues(books, day)
    for pk, good, amount in (it for it in progress.unpaid if it[0] in books.estates):
        dues.unpaid[pk][good] += amount
    dues.desert([it for it in books.estates.values() if not dues.keep_up(it)])
    dues.post(progress.postings)
    progress.has_new_defaulter |= tell_of_shortages(books, dues.unpaid, dues.deserted)
    progress.defaulters += [books.estates[pk].name for pk in dues.unpaid]
    return len(ids)


def tell_staff_of_defaults(day: Day, progress: Progress) -> None:
    if progress.has_new_defaulter:
        named, others = progress.defaulters[:_NAMED_TO_STAFF], progress.defaulters[_NAMED_TO_STAFF:]
        who = listed([*named, *[counted(len(others), "other")] * bool(others)])
        news = f"{who} could not pay on day {day.number}."
        notify_staff(news, reverse("upkeep-rates"), key="unpaid")


def tax_late_yield(castle: Castle, day: Day) -> None:
    """For a castle's day that failed and is run now. The House's sum is still rounded once."""
    house = castle.house
    if not (house.liege_id and house.tax_percent):
        return
    harvest = dict(_gold_yields(day).filter(house=house).values_list("force", "change"))
    whole, gold = sum(harvest.values()), harvest.get(castle.garrison_id, 0)
    books = read_books(House.objects.filter(pk__in=[house.pk, house.liege_id]))
    estate, dues = books.estates[house.pk], _Dues(books, day)
    dues.tax(estate, estate.tax_on(whole) - estate.tax_on(whole - gold), {castle.garrison_id: gold})
    dues.post(source_prefix=f"castle:{castle.pk}:")


def _living() -> QuerySet[House]:
    return House.objects.filter(is_extinct=False)


def _gold_yields(day: Day) -> QuerySet[Entry]:
    return Entry.objects.order_by().filter(
        posting__cause=Cause.DAILY, posting__source__endswith=f":day:{day.number}", resource="gold"
    )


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
            words = (f"{what}, from {vassal.name}", shares[0][0].pk, f"{what}, from a vassal")
            self._credit(
                Cause.TAX, chest, Change(liege.pk, chest.pk, "gold", total(shares), *words)
            )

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
        income = Change(payee.pk, purse.pk, good, paid, f"{what}, from {payer.name}")
        self._credit(Cause.PAYMENT, purse, income)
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
        # The gold of their Houses and lieges may be late through the site's fault.
        late = Castle.objects.filter(last_day__lt=self.day.number)
        excused = set(chain(*late.values_list("garrison__house", "garrison__house__liege")))
        for estate in (it for it in unpaid if it.pk not in excused):
            shares = estate.take_deserters(books.desertion_percent)
            self._debit(Cause.DESERTION, estate, Resource.MEN.value, shares, detail)
            self.deserted[estate.pk] = total(shares)
        pools = pools_of([it.pk for it in unpaid if it.has_levy and self.deserted[it.pk]])
        unraised = Stock.objects.filter(force__in=any_of(pools.values()), resource=Resource.LEVY)
        levies = dict(unraised.values_list("force", "amount"))
        for pk, pool in pools.items():
            men = min(self.deserted[pk], MAX_NUMBER - levies.get(pool, 0))
            home = Change(pk, pool, Resource.LEVY.value, men, detail)
            self._changes[Cause.DESERTION].append(home)

    def post(self, posted: dict[str, int] | None = None, source_prefix: str = "") -> None:
        book = Daybook(self.day, posted)
        for cause, changes in self._changes.items():
            book.add(cause, f"{source_prefix}{cause}:{self.day.number}", changes)
        book.post()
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
            change = Change(estate.pk, holding.pk, good, -share, detail)
            self._changes[cause].append(change)

    def _credit(self, cause: Cause, holding: Holding, income: Change) -> None:
        if holding.add(income.resource, income.change):
            self._changes[cause].append(income)
