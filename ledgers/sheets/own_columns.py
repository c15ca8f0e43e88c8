"""Making the columns and goods that an import keeps, and filling staff's own columns."""

from collections.abc import Iterator

from ledgers.models import Good, Resource
from ledgers.models.bookkeeping import OwnColumn
from ledgers.models.named import name_key
from ledgers.services.own_columns import in_public, require_room_for
from ledgers.services.records import free_slug
from ledgers.sheets import cells
from ledgers.sheets.draft import Draft
from ledgers.sheets.reading import Fault, Row, Sheet
from ledgers.sheets.rows import SUBJECTS, good_key, own_key
from warroom.core.errors import Refusal


def make_kept(draft: Draft, sheet: Sheet, columns: list[OwnColumn]) -> Iterator[Fault]:
    """`columns` are the own columns for this kind of sheet. New ones are added to them."""
    for kept in sheet.kept:
        try:
            if kept.way == "good":
                draft.new_keys[kept.column.key] = good_key(_new_good(draft, kept.name).slug)
            else:
                column = OwnColumn(of=sheet.kind, name=kept.name, visibility=kept.way)
                require_room_for(column, columns)
                columns.append(draft.pending.add(column))
                draft.pending.log(f"Added {in_public(column)}")
                draft.changes.append(f"New {kept.way} column {kept.name}")
        except Refusal as refusal:
            yield Fault(None, kept.name, refusal.message)


def _new_good(draft: Draft, name: str) -> Good:
    if twin := Good.objects.filter(key=name_key(name)).first():
        raise Refusal("name_taken", f"There is already a good called {twin}.")
    slug = free_slug(Good, name, frozenset([*Resource.values, *draft.goods]))
    good = draft.pending.add(Good(name=name, slug=slug))
    draft.goods[slug] = name.lower()
    draft.pending.log(f"Good {good}: added", good)
    draft.changes.append(f"New good {name}")
    return good


def own_columns_of(draft: Draft, kind: str) -> list[OwnColumn]:
    draft.pending.watch(columns := OwnColumn.objects.filter(of=kind))
    return list(columns)


def fill_own_columns(draft: Draft, kind: str, own: list[OwnColumn], rows: list[Row]) -> None:
    """The changes are for staff's preview. None of them goes in the journal."""
    columns = {own_key(it.name): it for it in own}
    rows = [it for it in rows if any(map(it.values.get, columns))]
    if not rows:
        return
    by_key = draft.houses if kind == OwnColumn.Of.HOUSES else draft.characters
    for row in rows:
        subject = by_key[name_key(row.values[SUBJECTS[kind]])]
        for key, column in columns.items():
            text, stored = row.values.get(key), subject.notes.get(column.slot, "")
            # What was typed on the site may have marks that a sheet's reader takes off.
            if text and text not in (stored, cells.note(cells.tidy(stored))):
                draft.pending.edit(subject, notes=subject.notes | {column.slot: text})
                draft.changes.append(f"{subject}: {column} ({column.visibility}) is “{text}”")
