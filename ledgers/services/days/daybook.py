"""The journal's form for the clock's daily postings: plain values, written in a few statements."""

from collections.abc import Callable
from typing import NamedTuple

from django.db.models import Max
from django.urls import reverse

from ledgers.models import Cause, Day, Entry, Posting, Stock
from warroom.world.bulk import any_of, insert_rows, update_numbers


class Change(NamedTuple):
    house_id: int
    force_id: int
    resource: str
    change: int
    detail: str
    other_force_id: int | None = None
    veiled_detail: str = ""


def last_seq() -> int:
    return Entry.objects.aggregate(last=Max("seq"))["last"] or 0


def addresses(page: str) -> Callable[[object], str]:
    """As `reverse` with one argument, which is too slow to call for every castle."""
    before, _, after = reverse(page, args=[0]).rpartition("0")
    return lambda key: f"{before}{key}{after}"


class Daybook:
    """`posted` has the ids of postings that earlier slices began, and gains those made here."""

    def __init__(self, day: Day, posted: dict[str, int] | None = None) -> None:
        self._day, self._posted = day, {} if posted is None else posted
        self._postings: list[tuple[str, str, str, str, int | None]] = []
        self._changes: list[tuple[str, Change]] = []

    def add(
        self,
        cause: Cause,
        source: str,
        changes: list[Change],
        *,
        label: str = "",
        url: str = "",
        house_id: int | None = None,
    ) -> None:
        if source not in self._posted:
            self._postings.append((cause.value, source, label, url, house_id))
        self._changes += [(source, it) for it in changes if it.change]

    def post(self) -> None:
        """The database refuses a balance below 0, and a source that was posted before."""
        if self._postings:
            last = Posting.objects.aggregate(last=Max("pk"))["last"] or 0
            columns = ("cause", "source", "label", "url", "house_id")
            insert_rows(Posting, columns, self._postings, at=self._day.due_at)
            self._posted.update(Posting.objects.filter(pk__gt=last).values_list("source", "pk"))
        if self._changes:
            self._post_entries()

    def _post_entries(self) -> None:
        balances = {(it.force_id, it.resource): 0 for _, it in self._changes}
        forces, resources = map(set, zip(*balances, strict=True))
        stocks, ids = Stock.objects.filter(force__in=any_of(forces), resource__in=resources), {}
        columns = ("pk", "force", "resource", "amount", "of_house")
        for pk, force, resource, amount, of_house in stocks.order_by().values_list(*columns):
            if (key := (force, resource)) in balances and of_house is None:
                ids[key], balances[key] = pk, amount
        entries = []
        for seq, (source, it) in enumerate(self._changes, last_seq() + 1):
            balances[key := (it.force_id, it.resource)] += it.change
            entries.append((seq, self._posted[source], balances[key], *it))
        update_numbers(Stock, "amount", {pk: balances[key] for key, pk in ids.items()})
        new = [(*key, amount) for key, amount in balances.items() if key not in ids]
        insert_rows(Stock, ("force_id", "resource", "amount"), new)
        insert_rows(
            Entry, ("seq", "posting_id", "balance", *Change._fields), entries, is_daily=True
        )
