"""Making the columns and goods that an import keeps, and filling staff's own columns."""

from collections.abc import Iterator

from ledgers.models.bookkeeping import OwnColumn
from ledgers.models.named import name_key
from ledgers.services.own_columns import add_column, rows_of, save_notes
from ledgers.services.realm import save_good
from ledgers.sheets import cells
from ledgers.sheets.draft import Draft
from ledgers.sheets.reading import Fault, Row, Sheet
from ledgers.sheets.rows import SUBJECTS, good_key, own_key
from warroom.core.errors import Refusal


def make_kept(draft: Draft, sheet: Sheet) -> Iterator[Fault]:
    for kept in sheet.kept:
        try:
            if kept.way == "good":
                good = draft.call(save_good, f"New good {kept.name}", "", name=kept.name)
                draft.goods[good.slug] = good.name.lower()
                draft.new_keys[kept.column.key] = good_key(good.slug)
            else:
                add_column(actor=draft.actor, of=sheet.kind, name=kept.name, visibility=kept.way)
                draft.changes.append(f"New {kept.way} column {kept.name}")
        except Refusal as refusal:
            yield Fault(None, kept.name, refusal.message)


def fill_own_columns(draft: Draft, kind: str, rows: list[Row]) -> None:
    """The changes are for staff's preview. None of them goes in the journal."""
    columns = {own_key(it.name): it for it in OwnColumn.objects.filter(of=kind)}
    rows = [it for it in rows if any(map(it.values.get, columns))]
    if not rows:
        return
    draft.batch.flush()
    by_key, edited = {it.key: it for it in rows_of(kind).all()}, {}
    for row in rows:
        subject = by_key[name_key(row.values[SUBJECTS[kind]])]
        for key, column in columns.items():
            text, stored = row.values.get(key), subject.notes.get(column.slot, "")
            # What was typed on the site may have marks that a sheet's reader takes off.
            if text and text not in (stored, cells.note(cells.tidy(stored))):
                subject.notes[column.slot], edited[subject.pk] = text, subject
                draft.changes.append(f"{subject}: {column} ({column.visibility}) is “{text}”")
    save_notes(kind, list(edited.values()))
