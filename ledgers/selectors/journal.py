from django.db.models import QuerySet

from ledgers.access import visible_entries
from ledgers.models import Entry, Good, Resource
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
