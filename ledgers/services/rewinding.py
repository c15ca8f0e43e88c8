"""Putting forces back as they stood before a posting, to try what else might have happened.

Nothing here is journalled, so it runs only in a transaction that is then rolled back.
"""

from collections.abc import Collection
from datetime import datetime

from django.db.models import Count, QuerySet, Sum

from ledgers.models import (
    Character,
    Dragon,
    Entry,
    Imprint,
    Movement,
    Posting,
    Resource,
    Stock,
)
from ledgers.services.effects import Effects, shifts_in


def rewind(force_ids: Collection[int], postings: QuerySet[Posting], then: datetime | None) -> None:
    """Takes `postings` out of these forces' balances, and out of every character and castle.

    Characters who were made after `then` are left out of the forces.
    """
    _rewind_balances(force_ids, postings)
    imprinted = Effects(rows=shifts_in(Imprint.objects.filter(posting__in=postings)))
    for row, shifts in imprinted.changed_rows():
        # Only one character holds a title, and staff may have given it to another since.
        row.query.update(**{name: it.before for name, it in shifts.items() if name != "title"})
    if then:
        Character.objects.filter(force__in=force_ids, created_at__gt=then).update(force=None)
    _count_dragons(force_ids)
    under_way = Movement.objects.filter(force__in=force_ids, state__in=Movement.UNDER_WAY)
    under_way.update(state=Movement.State.WITHDRAWN)


def _rewind_balances(force_ids: Collection[int], postings: QuerySet[Posting]) -> None:
    entries = Entry.objects.filter(force__in=force_ids, posting__in=postings).order_by()
    sums = entries.values_list("force", "resource", "of_house").annotate(net=Sum("change"))
    changes = {row[:3]: row[3] for row in sums}
    for stock in Stock.objects.filter(force__in=force_ids):
        if change := changes.get((stock.force_id, stock.resource, stock.of_house_id)):
            stock.amount = max(stock.amount - change, 0)
            stock.save(update_fields=["amount"])


def _count_dragons(force_ids: Collection[int]) -> None:
    """Staff add and bury dragons with no imprint, so their count follows the rows."""
    lairs = Dragon.objects.filter(force__in=force_ids).order_by().values_list("force")
    for pk, count in lairs.annotate(count=Count("pk")):
        Stock.objects.update_or_create({"amount": count}, force_id=pk, resource=Resource.DRAGONS)
