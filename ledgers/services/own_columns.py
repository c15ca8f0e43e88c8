"""Staff's own columns. No value goes on the record, since a column may later be made private."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from django.db.models import Manager

from ledgers.models import Character, House
from ledgers.models.bookkeeping import LONGEST_NOTE, MAX_OWN_COLUMNS, OwnColumn
from ledgers.models.named import name_key
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.words import listed
from warroom.world.lock import reread, write_lock
from warroom.world.services import record_staff_action


@write_lock()
def add_column(*, actor: Member, of: str, name: str, visibility: str) -> OwnColumn:
    require_staff(actor)
    column = OwnColumn(of=of, name=name, visibility=visibility)
    require_room_for(column, [*OwnColumn.objects.filter(of=of)])
    column.save()
    record_staff_action(actor, f"Added {in_public(column)}")
    return column


def require_room_for(column: OwnColumn, others: Collection[OwnColumn]) -> None:
    if len(others) >= MAX_OWN_COLUMNS:
        message = f"There can be {MAX_OWN_COLUMNS} own columns for {column.of}. Remove one first."
        raise Refusal("past_limit", message)
    _require_new_name(column, others)


@write_lock()
def edit_column(*, actor: Member, column: OwnColumn, name: str, visibility: str) -> None:
    require_staff(actor)
    reread(column)
    if (name, visibility) != (column.name, column.visibility):
        column.name, column.visibility = name, visibility
        _require_new_name(column, OwnColumn.objects.filter(of=column.of).exclude(pk=column.pk))
        column.save()
        record_staff_action(actor, f"Changed {in_public(column)}")


@write_lock()
def remove_column(*, actor: Member, column: OwnColumn, reason: str) -> None:
    """Every value in it goes too."""
    require_staff(actor)
    reread(column)
    filled = list(rows_of(column.of).filter(notes__has_key=column.slot))
    for row in filled:
        del row.notes[column.slot]
    save_notes(column.of, filled)
    record_staff_action(actor, f"Removed {in_public(column)}", reason=reason)
    column.delete()


@write_lock()
def set_notes(*, actor: Member, row: House | Character, notes: Mapping[str, str]) -> None:
    """By the columns' names. An empty text clears one, and one that is left out stays."""
    require_staff(actor)
    reread(row)
    columns = {it.name: it for it in OwnColumn.objects.filter(of=OwnColumn.kind_for(row))}
    wanted = dict(row.notes)
    for name, text in notes.items():
        if name not in columns:
            message = f"There is no column {name!r:.50}. There are: {listed(columns) or 'none'}."
            raise Refusal("no_such_column", message, field="notes")
        if len(text) > LONGEST_NOTE:
            message = f"{name} has {len(text):,} characters, and may have {LONGEST_NOTE}."
            raise Refusal("too_long", message, field="notes")
        wanted[columns[name].slot] = text
    wanted = {slot: text for slot, text in wanted.items() if text}
    changed = [it for it in columns.values() if wanted.get(it.slot) != row.notes.get(it.slot)]
    row.notes = wanted
    row.save(update_fields=["notes"])
    if public := [it for it in changed if it.is_public]:
        # A character may be hidden from a reader who can see their House.
        whose = row if isinstance(row, House) else "a character"
        house_id = row.pk if isinstance(row, House) else row.house_id
        record_staff_action(actor, f"Edited {listed(public)} for {whose}", house_id=house_id)


def rows_of(of: str) -> Manager[Any]:
    return House.objects if of == OwnColumn.Of.HOUSES else Character.objects


def save_notes(of: str, rows: Sequence[House | Character]) -> None:
    """As `bulk_update`, whose CASE for each row is slow to build."""
    rows_of(of).bulk_create(
        rows, batch_size=500, update_conflicts=True, unique_fields=["id"], update_fields=["notes"]
    )


def in_public(column: OwnColumn) -> str:
    which = f"the column {column}" if column.is_public else f"a {column.visibility} column"
    return f"{which} for {column.of}"


def _require_new_name(column: OwnColumn, others: Iterable[OwnColumn]) -> None:
    if any(name_key(it.name) == name_key(column.name) for it in others):
        raise Refusal("name_taken", f"There is already a column called {column}.", field="name")
