"""A journal that writes many entries at once. One at a time, a long sheet would take minutes."""

from collections import defaultdict
from typing import Any, cast

from django.db.models import Max, Model, OuterRef, Subquery

from ledgers.models import (
    Castle,
    CastleDay,
    Cause,
    Character,
    Dragon,
    Entry,
    Force,
    House,
    Place,
    Stock,
)
from ledgers.models.journal import DAILY_CAUSES
from ledgers.models.named import Named, name_key
from ledgers.services.arms import give_arms
from ledgers.services.forces import disband_if_empty
from ledgers.services.journal import Journal, require_clock_not_held

# Each points only to earlier ones.
_ORDER = (Place, House, Force, Castle, CastleDay, Dragon, Character, Stock)


class Batch(Journal):
    """Its entries, balances and new rows wait for `flush`.

    Unsaved rows cannot be hashed, so forces go by `id()`.
    """

    def __init__(self) -> None:
        self._stocks: defaultdict[int, dict[str, Stock]] = defaultdict(dict)
        self._new: defaultdict[type[Model], list[Model]] = defaultdict(list)
        self._changed: dict[int, Stock] = {}
        self._entries: list[Entry] = []
        self._emptied: set[int] = set()

    def begin(self, cause: Cause, **details: Any) -> None:
        """Opens the posting for the entries that follow. It takes what a `Journal` does."""
        super().__init__(cause, **details)

    def track(self, force: Force) -> None:
        """For a saved force, with its stocks prefetched."""
        self._stocks[id(force)] = {
            it.resource: it for it in force.stocks.all() if it.of_house_id is None
        }

    def add(self, row: Model) -> None:
        if isinstance(row, Named):
            row.key = name_key(row.name)
        self._new[type(row)].append(row)

    def held(self, force: Force, resource: str) -> int:
        stock = self._stocks[id(force)].get(resource)
        return stock.amount if stock else 0

    def set_balance(self, force: Force, resource: str, amount: int, detail: str = "") -> None:
        stocks = self._stocks[id(force)]
        if resource not in stocks:
            stocks[resource] = Stock(force=force, resource=resource)
            self.add(stocks[resource])
        stock = stocks[resource]
        change, stock.amount = amount - stock.amount, amount
        if stock.pk:
            self._changed[stock.pk] = stock
        self._append(
            house=force.house,
            force=force,
            resource=resource,
            change=change,
            balance=amount,
            detail=detail,
        )

    def _append(self, **fields: object) -> None:
        force = fields.get("force")
        if self._clock_is_held and isinstance(force, Force) and force.is_garrison:
            require_clock_not_held()
        fields["is_daily"] = self.posting.cause in DAILY_CAUSES
        self._entries.append(Entry(posting=self.posting, **fields))

    def flush(self) -> None:
        give_arms(cast(list[House], self._new[House]))
        for model in _ORDER:
            model._default_manager.bulk_create(self._new[model], batch_size=500)  # type: ignore[arg-type]
        if self._new[Castle]:
            castles = Castle.objects.filter(garrison__house=OuterRef("pk")).order_by("id")
            House.objects.filter(seat=None).update(seat=Subquery(castles.values("pk")[:1]))
        # As `bulk_update`, whose CASE for each row is slow to build.
        Stock.objects.bulk_create(
            self._changed.values(),
            batch_size=500,
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=["amount"],
        )
        if self._entries:
            last = Entry.objects.aggregate(last=Max("seq"))["last"] or 0
            for seq, entry in enumerate(self._entries, last + 1):
                entry.seq = seq
            Entry.objects.bulk_create(self._entries, batch_size=500)
        self._emptied |= {it.force_id for it in self._changed.values() if not it.amount}
        self._new.clear()
        self._changed, self._entries = {}, []

    def close(self) -> None:
        """Forces are disbanded last, since a later cell may fill one again."""
        self.flush()
        for force in Force.objects.filter(pk__in=self._emptied, castle=None):
            disband_if_empty(force)
