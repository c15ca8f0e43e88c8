"""Telling a House that it is running out, or cannot pay: once each, until it recovers."""

from collections.abc import Collection, Mapping
from functools import cached_property

from django.db.models import Q

from ledgers.models import House, Shortage
from ledgers.selectors.houses import holders_by_house
from ledgers.selectors.journal import resource_names
from ledgers.selectors.treasury.books import Books, read_books, running_payments
from ledgers.selectors.treasury.estates import Estate
from ledgers.selectors.treasury.forecast import WARNING_DAYS, may_run_out, runs_out
from ledgers.services.days.daybook import addresses
from warroom.core.words import amount_of, counted, listed
from warroom.notices.models import Notice
from warroom.notices.services import News, notify_each
from warroom.world.bulk import any_of, insert_rows


def tell_of_shortages(
    books: Books, unpaid: Mapping[int, Mapping[str, int]], deserted: Mapping[int, int]
) -> bool:
    """Says whether any House has newly defaulted.

    `books` stand as the day left them. `unpaid` and `deserted` are that day's, by House.
    """
    known = Shortage.objects.filter(Q(house__in=any_of(books.estates)) | Q(house__is_extinct=True))
    was = {(pk, good): it for pk, good, it in known.values_list("house", "resource", "unpaid")}
    now: dict[tuple[int, str], int] = {}
    doubtful = [pk for pk, it in books.estates.items() if may_run_out(books, it, WARNING_DAYS)]
    forecasts, herald, has_new_defaulter = _forecasts(doubtful), _Herald(books.day), False
    for pk, estate in books.estates.items():
        short, ends = unpaid.get(pk, {}), forecasts.get(pk, {})
        now |= {(pk, good): short.get(good, 0) for good in (*ends, *short)}
        if any(not was.get((pk, good)) for good in short):
            herald.tell_of_default(estate, short, deserted.get(pk, 0))
            has_new_defaulter = True
        for good, days in ends.items():
            if good not in short and (pk, good) not in was:
                herald.warn(estate, good, days)
    herald.send()
    if now != was:
        known.delete()
        rows = [(*key, amount) for key, amount in now.items()]
        insert_rows(Shortage, ("house_id", "resource", "unpaid"), rows)
    return has_new_defaulter


def _forecasts(ids: Collection[int]) -> dict[int, dict[str, int]]:
    """These need the books of each House's liege, vassals and partners too."""
    if not ids:
        return {}
    payments = list(running_payments().filter(Q(payer__in=any_of(ids)) | Q(payee__in=any_of(ids))))
    lieges = House.objects.filter(pk__in=any_of(ids)).values_list("liege", flat=True)
    vassals = House.objects.filter(liege__in=any_of(ids)).values_list("pk", flat=True)
    partners = (pk for it in payments for pk in (it.payer_id, it.payee_id))
    houses = House.objects.filter(
        pk__in=any_of({*ids, *filter(None, lieges), *vassals, *partners}), is_extinct=False
    )
    books = read_books(houses, payments)
    estates = (books.estates[pk] for pk in ids)
    return {it.pk: runs_out(books, it, WARNING_DAYS) for it in estates if books.has_dues(it)}


def _warning_key(estate: Estate, good: str) -> str:
    return f"runs-out:{estate.pk}:{good}"[:60]


class _Herald:
    """It reads nothing until it has news."""

    def __init__(self, day: int) -> None:
        self.day = day
        self._news: list[tuple[Estate, str, str]] = []
        self._overtaken: list[str] = []

    def warn(self, estate: Estate, good: str, days: int) -> None:
        when = f"in {counted(days, 'day')}, on day {self.day + days}"
        news = f"As things stand, {estate.name} will run out of {self._names[good]} {when}."
        self._news.append((estate, news, _warning_key(estate, good)))

    def tell_of_default(self, estate: Estate, short: Mapping[str, int], deserted: int) -> None:
        missing = listed(amount_of(amount, self._names[good]) for good, amount in short.items())
        news = f"{estate.name} could not pay on day {self.day}: it was {missing} short."
        if deserted:
            news += f" {counted(deserted, 'man', 'men')} deserted, and more will on each such day."
        self._overtaken += [_warning_key(estate, good) for good in short]
        self._news.append((estate, news, f"unpaid:{estate.pk}"))

    def send(self) -> None:
        if not self._news:
            return
        Notice.objects.filter(key__in=self._overtaken).delete()
        holders, address = holders_by_house([it.pk for it, _, _ in self._news]), addresses("house")
        notify_each(
            News(holders[estate.pk], news, f"{address(estate.slug)}#budget", key)
            for estate, news, key in self._news
        )

    @cached_property
    def _names(self) -> dict[str, str]:
        return {slug: name.lower() for slug, name in resource_names().items()}
