"""What would go with the castles of a deal or of terms."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.template import Context

from ledgers.access import sees_ledger
from ledgers.models import Castle, Character, Resource
from ledgers.parts import Part
from warroom.accounts.viewer import Viewer
from warroom.core.words import listed

register = template.Library()


@register.inclusion_tag("ledgers/parts/stores.html", takes_context=True)
def stores_of(context: Context, castles: Iterable[Castle]) -> dict[str, Any]:
    viewer = Viewer.of(context["request"])
    return {"castles": [(it, sees_ledger(viewer, it.house) and _stores(it)) for it in castles]}


def _stores(castle: Castle) -> str:
    garrison = castle.garrison
    held, smallfolk = Part.all_of(garrison), garrison.amounts.get(Resource.SMALLFOLK, 0)
    prisoners = list(garrison.characters.filter(state=Character.State.CAPTIVE))
    pieces = Part(goods=held.goods, captives=held.captives, characters=prisoners).pieces()
    return listed([*[f"{smallfolk:,} smallfolk"] * bool(smallfolk), *pieces]) or "nothing"
