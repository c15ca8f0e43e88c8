from django.db.models import QuerySet, Sum

from ledgers.access import visible_entries
from ledgers.models import Entry, Good, Resource, Stock
from warroom.accounts.viewer import Viewer


def listed_entries(viewer: Viewer) -> QuerySet[Entry]:
    return visible_entries(viewer).select_related("posting", "house", "force", "of_house")


def standing(entries: QuerySet[Entry]) -> list[Entry]:
    """Without what was undone, and without the notes that say so."""
    found = list(entries.filter(posting__undone_by=None))
    undone = {it.undoes_id for it in found}
    return [it for it in found if not it.undoes_id and it.seq not in undone]


def resource_names() -> dict[str, str]:
    return {**dict(Resource.choices), **dict(Good.objects.values_list("slug", "name"))}


def unbalanced() -> list[str]:
    """Every balance that is not the sum of its journal. There should be none."""
    holding = ("force", "resource", "of_house")
    sums = Entry.objects.order_by().values_list(*holding).annotate(total=Sum("change"))
    journal = {row[:3]: row[3] for row in sums}
    balances = {row[:3]: row[3] for row in Stock.objects.values_list(*holding, "amount")}
    return [
        f"force {key[0]}, {key[1]}: balance {balances.get(key, 0)}, journal {journal.get(key, 0)}"
        for key in journal.keys() | balances.keys()
        if journal.get(key, 0) != balances.get(key, 0)
    ]
