"""Telling a House that it is running out, or cannot pay: once each, until it recovers."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from django.urls import reverse

from ledgers.models import House, Shortage
from ledgers.selectors.journal import resource_names
from ledgers.selectors.treasury.books import Books
from ledgers.selectors.treasury.estates import Estate
from ledgers.selectors.treasury.forecast import WARNING_DAYS, runs_out
from warroom.accounts.models import Member
from warroom.core.words import amount_of, counted, listed
from warroom.notices.services import notify, notify_staff, withdraw_notices

_NAMED_TO_STAFF = 5


def tell_of_shortages(
    books: Books, unpaid: Mapping[int, Mapping[str, int]], deserted: Mapping[int, int]
) -> None:
    """`books` stand as the day left them. `unpaid` and `deserted` are that day's, by House."""
    was = {(it.house_id, it.resource): it.unpaid for it in Shortage.objects.all()}
    now: dict[tuple[int, str], int] = {}
    herald, has_new_defaulter = _Herald(books.day), False
    for pk, estate in books.estates.items():
        short = unpaid.get(pk, {})
        ends = runs_out(books, estate, WARNING_DAYS) if books.has_dues(estate) else {}
        now |= {(pk, good): short.get(good, 0) for good in (*ends, *short)}
        if any(not was.get((pk, good)) for good in short):
            herald.tell_of_default(estate, short, deserted.get(pk, 0))
            has_new_defaulter = True
        for good, days in ends.items():
            if good not in short and (pk, good) not in was:
                herald.warn(estate, good, days)
    if has_new_defaulter:
        _tell_staff(books.day, [books.estates[pk].name for pk in unpaid])
    if now != was:
        Shortage.objects.all().delete()
        rows = (Shortage(house_id=pk, resource=good, unpaid=it) for (pk, good), it in now.items())
        Shortage.objects.bulk_create(rows, batch_size=500)


def _warning_key(estate: Estate, good: str) -> str:
    return f"runs-out:{estate.pk}:{good}"[:60]


class _Herald:
    """It reads nothing until it has news."""

    def __init__(self, day: int) -> None:
        self.day = day

    def warn(self, estate: Estate, good: str, days: int) -> None:
        when = f"in {counted(days, 'day')}, on day {self.day + days}"
        news = f"As things stand, {estate.name} will run out of {self._names[good]} {when}."
        self._tell(estate, news, _warning_key(estate, good))

    def tell_of_default(self, estate: Estate, short: Mapping[str, int], deserted: int) -> None:
        missing = listed(amount_of(amount, self._names[good]) for good, amount in short.items())
        news = f"{estate.name} could not pay on day {self.day}: it was {missing} short."
        if deserted:
            news += f" {counted(deserted, 'man', 'men')} deserted, and more will on each such day."
        for good in short:
            withdraw_notices(_warning_key(estate, good))
        self._tell(estate, news, f"unpaid:{estate.pk}")

    def _tell(self, estate: Estate, news: str, key: str) -> None:
        if holders := self._holders.get(estate.pk):
            notify(holders, news, f"{reverse('house', args=[estate.slug])}#budget", key=key)

    @cached_property
    def _names(self) -> dict[str, str]:
        return {slug: name.lower() for slug, name in resource_names().items()}

    @cached_property
    def _holders(self) -> dict[int, list[Member]]:
        found = defaultdict(list)
        for it in House.holders.through.objects.select_related("member"):
            found[it.house_id].append(it.member)
        return found


def _tell_staff(day: int, houses: list[str]) -> None:
    named, others = houses[:_NAMED_TO_STAFF], houses[_NAMED_TO_STAFF:]
    who = listed([*named, *[counted(len(others), "other")] * bool(others)])
    notify_staff(f"{who} could not pay on day {day}.", reverse("upkeep-rates"), key="unpaid")
