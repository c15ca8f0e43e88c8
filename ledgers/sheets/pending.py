"""What an import will write. Nothing reaches the database before `write`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count, repeat
from typing import Any, TypeVar, cast

from django.db.models import Max, Model, QuerySet

from ledgers.models import (
    Castle,
    Cause,
    Character,
    Entry,
    Force,
    House,
    Imprint,
    Place,
    Posting,
    Region,
    Resource,
    Stock,
)
from ledgers.models.bookkeeping import Invitation
from ledgers.models.named import Named, name_key
from ledgers.services.arms import give_arms
from ledgers.services.journal import HasPage, Journal, require_clock_not_held
from ledgers.services.records import log_keys
from warroom.accounts.models import Member
from warroom.core.progress import Tracker
from warroom.notices.services import notify
from warroom.world.bulk import Rows, any_of, forget_plans, next_id, use_up_ids
from warroom.world.models import StaffLogEntry, World, signed_by
from warroom.world.readings import Readings

Row = TypeVar("Row", bound=Model)

# Nothing points to these, so they can take their ids as they are written.
_UNNUMBERED = (Stock, Entry, Imprint, Invitation, StaffLogEntry)
_OF_THE_POSTING = (Entry, Imprint)
# No row may point to one that is not there yet, or SQLite searches whole tables for each new row.
_FIRST: tuple[type[Model], ...] = (Region, Place, House, Force, Castle)
_SET_AFTERWARDS = ("seat", "liege")  # of a House


class Pending(Journal):
    """One posting, with the rows that it adds and changes, and what it takes the realm to be."""

    def __init__(self, actor: Member, reason: str, world: World) -> None:
        self.actor, self._clock_is_held = actor, world.is_held
        # The command line has no member, and leaves only its name.
        self._signature = signed_by(actor) | {"actor": actor if actor.pk else None}
        self.posting = Posting(**self._signature, cause=Cause.ADJUSTMENT, reason=reason)
        self.changed_houses: set[int] = set()
        self.vacated: set[int] = set()  # forces that may be left with nothing
        self._new: defaultdict[type[Model], list[Model]] = defaultdict(list)
        self._ids: dict[type[Model], Iterator[int]] = {}
        self._edited: defaultdict[Model, set[str]] = defaultdict(set)
        self._removed: list[QuerySet[Any]] = []
        self._steps: list[Callable[[], object]] = []
        self._watched: list[QuerySet[Any, Any]] = []
        self._stocks: dict[tuple[int, str], Stock] = {}
        self._balances_read: set[tuple[int, str]] = set()
        self._last_seq = _last_seq()
        self._touches_castles = False

    # Reading

    def watch(self, rows: QuerySet[Any], *fields: str) -> None:
        """The plan is outdated if these change: all their fields, unless some are named."""
        self._watched.append(rows.values_list(*fields))

    def load_balances(self) -> None:
        own = Stock.objects.filter(of_house=None, force__is_disbanded=False)
        self._stocks = {(it.force_id, it.resource): it for it in own}

    def held(self, force: Force, resource: str) -> int:
        self._balances_read.add((force.pk, resource))
        stock = self._stocks.get((force.pk, resource))
        return stock.amount if stock else 0

    # Planning

    def add(self, row: Row) -> Row:
        """It gets its id now, so that other rows can point to it."""
        model = type(row)
        if isinstance(row, Named):
            row.key = name_key(row.name)
        if model not in _UNNUMBERED:
            if model not in self._ids:
                self._ids[model] = count(first := next_id(model))
                self.watch(model._base_manager.filter(pk__gte=first), "pk")
            row.pk = next(self._ids[model])
        self._new[model].append(row)
        return row

    def remove(self, rows: QuerySet[Any]) -> None:
        self._removed.append(rows)

    def edited(self, row: Model, *fields: str) -> None:
        if not row._state.adding:  # a new one is written whole
            self._edited[row].update(fields)

    def edit(self, row: Model, **fields: object) -> None:
        for name, value in fields.items():
            setattr(row, name, value)
        self.edited(row, *fields)

    def set(self, row: Model, **fields: object) -> None:
        columns = [f"{name}_id" if hasattr(row, f"{name}_id") else name for name in fields]
        before = {it: getattr(row, it) for it in columns}
        self.edit(row, **fields)
        after = {it: getattr(row, it) for it in columns}
        model = str(row._meta.model_name)
        self.add(Imprint(model=model, row_id=row.pk, before=before, after=after))

    def set_balance(self, force: Force, resource: str, amount: int, detail: str = "") -> None:
        change = amount - self.held(force, resource)
        self._append(
            house=force.house,
            force=force,
            resource=resource,
            change=change,
            balance=amount,
            detail=detail,
        )
        if (force.pk, resource) not in self._stocks:
            self._stocks[force.pk, resource] = self.add(Stock(force=force, resource=resource))
        self.edit(self._stocks[force.pk, resource], amount=amount)
        if not amount and resource != Resource.LEVY:
            self.vacated.add(force.pk)

    def log(self, summary: str, about: HasPage | None = None) -> None:
        """A line for the staff log."""
        keys = {"reason": self.posting.reason, **log_keys(about)} if about else {}
        self.add(StaffLogEntry(**self._signature, summary=summary, **keys))

    def tell(self, members: Iterable[Member | None], text: str, url: str) -> None:
        if told := [it for it in members if it]:
            self.later(partial(notify, told, text, url))

    def later(self, step: Callable[[], object]) -> None:
        """It runs under the lock, once the rows are written."""
        self._steps.append(step)

    def require_changeable(self, force: Force) -> None:
        self._touches_castles |= force.is_garrison
        if self._clock_is_held and force.is_garrison:
            require_clock_not_held()

    def _append(self, **fields: object) -> None:
        if isinstance(force := fields["force"], Force):
            self.require_changeable(force)
        self.changed_houses.add(self.add(Entry(**fields)).house_id)

    # Saving

    def prepare(self, track: Tracker) -> None:
        """The slow part of saving. It needs no lock, but must see what the plan saw."""
        houses = cast(list[House], self._new.get(House, []))
        give_arms(houses)
        self._readings = Readings(self._watched)
        self._edited |= {it: {*_SET_AFTERWARDS} for it in houses if it.seat_id or it.liege_id}
        alike: defaultdict[tuple[object, ...], list[Model]] = defaultdict(list)
        for row, fields in self._edited.items():
            alike[type(row), "id", *sorted(fields)].append(row)
        self._updates = [Rows.of(rows, map(str, key[1:])) for key, rows in alike.items()]
        models = [it for it in dict.fromkeys([*_FIRST, *self._new]) if it in self._new]
        self._inserts = [
            Rows.whole(self._new[it], but=_left_out_of(it)) for it in track(models, "Saving")
        ]
        self._retitled = [it.pk for it, fields in self._edited.items() if "title" in fields]

    def is_outdated(self) -> bool:
        """Refuses if the clock is behind, which no new plan would mend."""
        if self._touches_castles:
            require_clock_not_held()
        # Every change of a balance has an entry, so the journal says which have moved.
        moved = Entry.objects.filter(seq__gt=self._last_seq).values_list("force", "resource")
        return not self._balances_read.isdisjoint(moved) or self._readings.have_changed()

    def write(self) -> None:
        """Under the lock."""
        self.posting.save()
        # A title may pass from one to another, and no two can hold it even for a moment.
        Character.objects.filter(pk__in=self._retitled).update(title="")
        for removed in self._removed:
            removed.delete()
        for rows in self._inserts:
            if rows.model in _OF_THE_POSTING:
                seqs = {"seq": count(_last_seq() + 1)} if rows.model is Entry else {}
                rows = rows.with_numbers(posting=repeat(self.posting.pk), **seqs)
            rows.insert()
        for rows in self._updates:
            rows.update()
        for model, ids in self._ids.items():
            use_up_ids(model, next(ids) - 1)
        forget_plans()
        self._disband_the_empty()
        for step in self._steps:
            step()

    def _disband_the_empty(self) -> None:
        """As `disband_if_empty`, for all at once."""
        if self.vacated:
            alone = {"castle": None, "passengers": None, "dragons": None, "characters": None}
            empty = Force.objects.filter(pk__in=any_of(self.vacated), **alone).exclude(
                stocks__amount__gt=0
            )
            empty.update(is_disbanded=True, claim=None, aboard=None)


def _left_out_of(model: type[Model]) -> tuple[str, ...]:
    if model in _UNNUMBERED:
        return "id", "seq", "posting"
    return _SET_AFTERWARDS if model is House else ()


def _last_seq() -> int:
    return int(Entry.objects.aggregate(last=Max("seq"))["last"] or 0)
