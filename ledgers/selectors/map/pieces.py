"""The forces that one reader sees on the map, now or as an earlier day ended."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import chain

from django.db.models import Max, Q, QuerySet

from ledgers.access import visible_entries, visible_forces, visible_movements
from ledgers.models import Day, Entry, Footprint, Force, Movement, Place, Resource, Stock
from ledgers.selectors.map.whereabouts import (
    March,
    Whereabouts,
    marches_at,
    whereabouts_now,
    whereabouts_on,
)
from warroom.accounts.viewer import Viewer
from warroom.core.words import counted
from warroom.world.models import World

_SIZES = (Resource.MEN, Resource.SHIPS)
Sizes = dict[tuple[int, str], int]  # by force and resource


@dataclass
class Piece:
    id: int
    name: str
    kind: str
    house_id: int
    lent_to_id: int | None
    men: int
    ships: int
    place_id: int | None  # None on its way
    holds_castle: bool
    march: March | None
    passengers: list["Piece"] = field(default_factory=list)

    @property
    def is_fleet(self) -> bool:
        return self.kind == Force.Kind.FLEET

    @property
    def size_in_words(self) -> str:
        return counted(self.ships, "ship") if self.is_fleet else counted(self.men, "man", "men")


def pieces_for(
    viewer: Viewer, day: Day | None = None, among: Collection[int] | None = None
) -> list[Piece]:
    """An army aboard a fleet that the viewer sees is among that fleet's passengers.

    With `among`, only those forces are worked out, and any that they carry or are carried by.
    """
    forces = visible_forces(viewer) if day else visible_forces(viewer).active()
    own = Q()
    if among is not None:
        ids = _with_shipmates(among, day)
        forces, own = forces.filter(pk__in=ids), Q(force__in=ids)
    where, marches, sizes = _on(day, viewer, forces, own) if day else _now(viewer, forces, own)
    rows = forces.values_list("pk", "name", "kind", "house", "lent_to")
    pieces, aboard = {}, defaultdict(list)
    for pk, name, kind, house, lent_to in rows:
        if (it := where.get(pk)) is None:
            continue
        men, ships = (sizes.get((pk, resource), 0) for resource in _SIZES)
        place = None if it.movement_id else it.place_id
        pieces[pk] = Piece(
            pk, name, kind, house, lent_to, men, ships, place, it.holds_castle, marches.get(pk)
        )
        aboard[it.aboard_id].append(pk)
    for pk, fleet in list(pieces.items()):
        fleet.passengers = [pieces.pop(army) for army in aboard.get(pk, ())]
    return [it for it in pieces.values() if it.place_id or it.march]


def forces_about(place: Place, day: Day | None) -> set[int]:
    """All that may be there, or on their way there. `pieces_for` says which are."""
    if day:
        return set(Footprint.objects.filter(place=place).values_list("force", flat=True))
    coming = Movement.objects.filter(destination=place, state__in=Movement.UNDER_WAY)
    return {*place.forces.values_list("pk", flat=True), *coming.values_list("force", flat=True)}


def _with_shipmates(ids: Collection[int], day: Day | None) -> set[int]:
    rows, force = (Footprint.objects.all(), "force") if day else (Force.objects.all(), "pk")
    afloat = rows.filter(Q(**{f"{force}__in": ids}) | Q(aboard__in=ids)).exclude(aboard=None)
    return {*ids, *chain.from_iterable(afloat.values_list(force, "aboard"))}


def _now(
    viewer: Viewer, forces: QuerySet[Force], own: Q
) -> tuple[dict[int, Whereabouts], dict[int, March], Sizes]:
    marches = marches_at(World.load().marching_time, visible_movements(viewer).filter(own))
    stocks = Stock.objects.filter(own, resource__in=_SIZES).values_list(
        "force", "resource", "amount"
    )
    sizes = {(force, it): amount for force, it, amount in stocks}
    return whereabouts_now(forces, marches), marches, sizes


def _on(
    day: Day, viewer: Viewer, forces: QuerySet[Force], own: Q
) -> tuple[dict[int, Whereabouts], dict[int, March], Sizes]:
    """Sizes are read from the entries that the viewer may read, so a hidden loss has no date."""
    where = whereabouts_on(day.number, forces)
    unseen = Movement.objects.filter(own, is_secret=True).exclude(pk__in=visible_movements(viewer))
    secret = set(unseen.values_list("pk", flat=True))
    marches = {
        force: March(it.movement_id, (it.place_id, it.towards_id), it.share)
        for force, it in where.items()
        if it.movement_id and it.movement_id not in secret and it.place_id and it.towards_id
    }
    entries = visible_entries(viewer).filter(own, posting__at__lte=day.due_at).order_by()
    sizes: Sizes = {}
    for resource in _SIZES:  # one at a time, as only then does SQLite use the index
        last = entries.filter(resource=resource).values("force").annotate(last=Max("seq"))
        balances = Entry.objects.filter(seq__in=last.values("last")).values_list("force", "balance")
        sizes |= {(force, resource): balance or 0 for force, balance in balances}
    return where, marches, sizes
