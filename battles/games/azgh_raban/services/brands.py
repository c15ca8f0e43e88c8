"""The coward's brand: earning it, and paying for it."""

from django.db.models import Q

from battles.games.azgh_raban.models import Brand, Entrant, Fixture, Seat, Table


def apply_brands(table: Table) -> None:
    """As tactics are called. All that wait under this judicator are served at once: none stack."""
    for seat in table.pair:
        waiting = Brand.objects.filter(
            patron=seat.patron, judicator=table.judicator, served_at=None
        )
        served, entrant = waiting.update(served_at=table), _entrant_at(seat)
        seat.is_coward = bool(served or (entrant and entrant.is_coward))
        seat.save()


def brand(seat: Seat) -> None:
    entrant = _entrant_at(seat)
    if entrant and _has_games_left(entrant, seat.table):
        entrant.is_coward = True
        entrant.save()
    else:
        Brand.objects.create(
            patron=seat.patron, judicator=seat.table.judicator, earned_at=seat.table
        )


def restore_brands(table: Table) -> None:
    """A game that is called off penalises nobody, so its brands wait for the next."""
    table.brands_served.update(served_at=None)


def _entrant_at(seat: Seat) -> Entrant | None:
    entrants = Entrant.objects.filter(tournament__fixtures__table=seat.table, patron=seat.patron)
    return entrants.first()


def _has_games_left(entrant: Entrant, table: Table) -> bool:
    as_first = Q(first=entrant, second__has_withdrawn=False)
    as_second = Q(second=entrant, first__has_withdrawn=False)
    left = Fixture.objects.filter(as_first | as_second, is_done=False).exclude(table=table)
    return not entrant.has_withdrawn and left.exists()
