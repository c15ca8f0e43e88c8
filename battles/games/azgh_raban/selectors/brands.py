"""Which brands wait for which game."""

from django.db.models import Q, QuerySet

from battles.games.azgh_raban.models import Brand, Entrant, Patron, Seat

# A member who was deleted or is barred judges no next game, so the house stands in.
_UNDER_THE_HOUSE = (
    Q(judicator=None) | Q(judicator__is_active=False) | Q(judicator__patron__is_barred=True)
)


def brands_awaiting(seat: Seat) -> QuerySet[Brand]:
    judicator = seat.table.judicator_id
    under = Q(judicator=judicator) if judicator else _UNDER_THE_HOUSE
    return Brand.objects.filter(under, patron=seat.patron, served_at=None)


def entrant_at(seat: Seat) -> Entrant | None:
    entrants = Entrant.objects.filter(tournament__fixtures__table=seat.table, patron=seat.patron)
    return entrants.first()


def is_due_a_penalty(seat: Seat) -> bool:
    entrant = entrant_at(seat)
    return bool(entrant and entrant.is_coward) or brands_awaiting(seat).exists()


def served_under(brand: Brand) -> str:
    """Empty if it has lapsed: nobody else judges a deleted judicator's guests."""
    judicator = brand.judicator
    if brand.patron.kind == Patron.Kind.GUEST:
        return str(judicator) if judicator and judicator.is_active else ""
    is_barred = hasattr(judicator, "patron") and judicator and judicator.patron.is_barred
    return str(judicator) if judicator and judicator.is_active and not is_barred else "the house"
