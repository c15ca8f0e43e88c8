"""Staff's outcome tables."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.urls import reverse

from battles.proofs.checks import digest_of
from battles.rolls.models import Outcomes, OutcomeTable
from battles.rules.rolls.pasted import read_pasted
from ledgers.models.named import name_key
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.world.lock import reread, write_lock
from warroom.world.services import record_staff_action

MAX_TABLES = 200


def save_table(
    *, actor: Member, name: str, rows: str, dice: str = "", table: OutcomeTable | None = None
) -> OutcomeTable:
    """`rows` are as typed or pasted. Rolls that were made on the table keep its old ones."""
    require_staff(actor)
    with _at("rows"):
        pasted = read_pasted(rows)
    with _at("dice"):
        expression = pasted.dice(dice)
    data = [it.model_dump() for it in pasted.rows]
    with write_lock():
        reread(table)
        did, table = ("Changed", table) if table else ("Added", OutcomeTable())
        _require_room(name, table)
        table.name, table.text = name, rows
        table.dice, table.are_dice_implied = expression, not dice
        table.outcomes, _ = Outcomes.objects.get_or_create(
            digest=digest_of(data), defaults={"rows_data": data}
        )
        table.save()
        record_staff_action(actor, f"{did} the outcome table {name}", url=table.get_absolute_url())
    return table


@write_lock()
def remove_table(*, actor: Member, table: OutcomeTable, reason: str) -> None:
    require_staff(actor)
    if not OutcomeTable.objects.filter(pk=table.pk).delete()[0]:
        raise Refusal.stale(f"{table} has already been removed.")
    summary = f"Removed the outcome table {table}"
    record_staff_action(actor, summary, reason=reason, url=reverse("outcome-tables"))


def _require_room(name: str, table: OutcomeTable) -> None:
    others = OutcomeTable.objects.exclude(pk=table.pk)
    if others.filter(key=name_key(name)).exists():
        raise Refusal("name_taken", f"There is already a table named {name}.", field="name")
    if others.count() >= MAX_TABLES:
        raise Refusal("past_limit", f"A site has at most {MAX_TABLES} tables. Remove one first.")


@contextmanager
def _at(field: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.message, field=field) from None
