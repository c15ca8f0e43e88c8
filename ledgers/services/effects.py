"""What some postings did to the realm, netted, so that two outcomes can be compared."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from django.apps import apps
from django.db.models import QuerySet

from ledgers.models import Entry, Imprint, Movement, Posting

FORCE_COLUMNS = ("force_id", "garrison_id", "aboard_id")


class Account(NamedTuple):
    """One balance, with the deaths kept apart from its other changes."""

    force_id: int
    resource: str
    of_house_id: int | None = None
    toll: str = ""


class Row(NamedTuple):
    model: str
    pk: int

    @property
    def query(self) -> QuerySet[Any]:
        rows: QuerySet[Any] = apps.get_model("ledgers", self.model).objects.filter(pk=self.pk)
        return rows


class Shift(NamedTuple):
    before: Any
    after: Any


Shifts = dict[str, Shift]  # by column


@dataclass
class Effects:
    balances: Counter[Account] = field(default_factory=Counter)
    first_entries: dict[Account, Entry] = field(default_factory=dict)  # for their words
    rows: dict[Row, Shifts] = field(default_factory=dict)
    notes: list[Entry] = field(default_factory=list)
    retreats: dict[int, Movement] = field(default_factory=dict)  # by force

    @classmethod
    def of(cls, postings: QuerySet[Posting]) -> Self:
        ids, effects = list(postings.values_list("pk", flat=True)), cls()
        entries = list(Entry.objects.filter(posting__in=ids))
        undone = {entry.undoes_id for entry in entries}
        for entry in entries:
            if entry.change and entry.force_id:
                account = Account(entry.force_id, entry.resource, entry.of_house_id, entry.toll)
                effects.balances[account] += entry.change
                effects.first_entries.setdefault(account, entry)
            elif not entry.undoes_id and entry.seq not in undone:
                effects.notes.append(entry)
        effects.rows = shifts_in(Imprint.objects.filter(posting__in=ids))
        retreats = Movement.objects.filter(ordered_by__in=ids).exclude(state="withdrawn")
        effects.retreats = {it.force_id: it for it in retreats}
        return effects

    @property
    def force_ids(self) -> set[int]:
        """Every force that is left changed, or that gained or lost someone."""
        found = {account.force_id for account, change in self.balances.items() if change}
        found |= {row.pk for row, _ in self.changed_rows() if row.model == "force"}
        for _, shifts in self.changed_rows():
            found.update(pk for name in FORCE_COLUMNS for pk in shifts.get(name, ()) if pk)
        return found | self.retreats.keys()

    def changed_rows(self) -> Iterator[tuple[Row, Shifts]]:
        for row, shifts in self.rows.items():
            if changed := {name: it for name, it in shifts.items() if it.before != it.after}:
                yield row, changed

    def ids_with_changed(self, model: str, column: str) -> set[int]:
        return {row.pk for row, it in self.changed_rows() if row.model == model and column in it}

    def without_tolls(self, but: str) -> Self:
        """Each balance as one sum, leaving out the toll named."""
        plain = replace(self, balances=Counter(), first_entries={})
        for account, change in self.balances.items():
            if account.toll != but:
                holding = account._replace(toll="")
                plain.balances[holding] += change
                plain.first_entries.setdefault(holding, self.first_entries[account])
        return plain

    def with_forces(self, real: Mapping[int, int]) -> Self:
        """The same, with each force that `real` names replaced."""

        def account(it: Account) -> Account:
            return it._replace(force_id=real.get(it.force_id, it.force_id))

        def shift(column: str, it: Shift) -> Shift:
            return Shift(*(real.get(pk, pk) for pk in it)) if column in FORCE_COLUMNS else it

        def row(it: Row) -> Row:
            return it._replace(pk=real.get(it.pk, it.pk)) if it.model == "force" else it

        for entry in (*self.first_entries.values(), *self.notes):
            entry.force_id = real.get(entry.force_id or 0, entry.force_id)
            entry.other_force_id = real.get(entry.other_force_id or 0, entry.other_force_id)
        return replace(
            self,
            balances=Counter({account(it): change for it, change in self.balances.items()}),
            first_entries={account(it): entry for it, entry in self.first_entries.items()},
            rows={
                row(it): {name: shift(name, value) for name, value in shifts.items()}
                for it, shifts in self.rows.items()
            },
            retreats={real.get(pk, pk): it for pk, it in self.retreats.items()},
        )


def shifts_in(imprints: QuerySet[Imprint]) -> dict[Row, Shifts]:
    """For each column, what it was before the first of these and after the last."""
    rows: dict[Row, Shifts] = {}
    for imprint in imprints.order_by("id"):
        shifts = rows.setdefault(Row(imprint.model, imprint.row_id), {})
        for name, after in imprint.after.items():
            so_far = shifts.get(name)
            is_changed = so_far and so_far.before != so_far.after
            shifts[name] = Shift(
                so_far.before if so_far and is_changed else imprint.before[name], after
            )
    return rows


def difference(old: Effects, new: Effects) -> Effects:
    """What turns the one outcome into the other. Its notes and retreats are left to the caller."""
    balances = new.balances.copy()
    balances.subtract(old.balances)
    was, rows = dict(old.changed_rows()), dict[Row, Shifts]()
    for row in {**was, **new.rows}:
        undone, done = was.get(row, {}), new.rows.get(row, {})
        rows[row] = {
            name: Shift(
                undone[name].after if name in undone else done[name].before,
                done[name].after if name in done else undone[name].before,
            )
            for name in {**undone, **done}
        }
    return Effects(balances, new.first_entries | old.first_entries, rows)
