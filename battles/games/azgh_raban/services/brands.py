"""The coward's brand: earning it, and paying for it."""

from django.db.models import Q

from battles.games.azgh_raban.models import Brand, Entrant, Fixture, Seat, Table
from battles.games.azgh_raban.selectors.brands import brands_awaiting, entrant_at, is_due_a_penalty
from battles.games.azgh_raban.services import chat


def apply_brands(table: Table) -> None:
    """As tactics are called. A table for a game played elsewhere may have been opened by mistake,
    so it shows the penalty, but serves no brand until it has a round or a result."""
    for seat in table.pair:
        seat.is_coward = is_due_a_penalty(seat)
        seat.save()
    if not table.is_typed:
        serve_brands(table)


def serve_brands(table: Table) -> None:
    """All that wait under this judicator are served at once: none stack."""
    for seat in table.pair:
        if seat.is_coward:
            brands_awaiting(seat).update(served_at=table)


def reconsider_other_tables(table: Table) -> None:
    """A brand was earned, served or taken back here, and its bearer may be seated at more."""
    reconsider_tables_of([it.patron_id for it in table.pair])


def reconsider_tables_of(patrons: list[int]) -> None:
    unplayed = Table.objects.filter(is_typed=True, announced=0).exclude(state__in=Table.OVER)
    for other in unplayed.filter(seats__patron__in=patrons).distinct():
        if changed := [it for it in other.pair if it.is_coward != is_due_a_penalty(it)]:
            apply_brands(other)
            lifted = (f"Esteemed {it} bears no brand now." for it in changed if not it.is_coward)
            chat.tell(other, "Another game has changed who is branded.")
            chat.call_again(other, *lifted)
            other.save_news(is_a_move=False)


def brand(seat: Seat) -> None:
    entrant = entrant_at(seat)
    if entrant and _has_games_left(entrant, seat.table):
        entrant.is_coward = True
        entrant.save()
    else:
        Brand.objects.create(
            patron=seat.patron, judicator=seat.table.judicator, earned_at=seat.table
        )


def restore_brands(table: Table) -> None:
    """A game that is called off or taken back penalises nobody, so its brands wait for the next."""
    table.brands_served.update(served_at=None)


def _has_games_left(entrant: Entrant, table: Table) -> bool:
    as_first = Q(first=entrant, second__has_withdrawn=False)
    as_second = Q(second=entrant, first__has_withdrawn=False)
    left = Fixture.objects.filter(as_first | as_second, is_done=False).exclude(table=table)
    return not entrant.has_withdrawn and left.exists()
