"""Putting right who plays a game that is judged elsewhere."""

from collections.abc import Sequence

from django.db.models import QuerySet

from battles.games.azgh_raban import access
from battles.games.azgh_raban.models import Brand, Entrant, Patron, Seat, Table
from battles.games.azgh_raban.selectors.brands import brands_awaiting, entrant_at
from battles.games.azgh_raban.services import brands, chat, endings
from battles.games.azgh_raban.services.elsewhere import require_typist
from battles.games.azgh_raban.services.patrons import Guise, count_in_record, guests_of
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.world.lock import reread, write_lock


@write_lock()
def mend_players(*, actor: Member, table: Table, players: Sequence[tuple[str, bool]]) -> None:
    """Each player is a name, and whether it is a dwarf's. It holds for a whole tournament."""
    reread(table)
    require_typist(actor, table)
    access.require_good_standing(actor)
    former, changed = [it.patron_id for it in table.pair], set()
    for seat, guise, (name, _) in zip(table.pair, guests_of(actor, players), players, strict=True):
        if seat.patron == guise.patron:  # its capitals may be what was wrong
            Patron.objects.filter(pk=seat.patron_id).update(name=name)
            guise = Guise(guise.patron, name, guise.is_dwarf)
        if guise != Guise.of(seat):
            changed |= _mend(seat, guise)
    for it in Table.objects.filter(pk__in=changed):
        _tell_of_it(it)
    reread(table)
    brands.reconsider_tables_of([*former, *(it.patron_id for it in table.pair)])
    Patron.objects.filter(pk__in=former, seats=None, entrants=None).delete()


def _mend(seat: Seat, guise: Guise) -> set[int]:
    """Returns the ids of the tables that it changed."""
    if seat.is_dwarf != guise.is_dwarf and _is_played(seat.table):
        message = "Being a dwarf changes the totals. Take back what was played first."
        raise Refusal("changes_rounds", message)
    entrant = entrant_at(seat)
    seats = list(_seats_of(entrant)) if entrant else [seat]
    if entrant:
        if guise.patron.entrants.filter(tournament=entrant.tournament).exclude(pk=entrant.pk):
            raise Refusal("entered_twice", f"{guise.patron} is already in this tournament.")
        Entrant.objects.filter(pk=entrant.pk).update(**vars(guise))
    for it in seats:
        if it.patron != guise.patron:
            _give_to(it, guise.patron)
        it.name, it.is_dwarf = guise.name, it.is_dwarf if _is_played(it.table) else guise.is_dwarf
        it.save()
    return {it.table_id for it in seats}


def _give_to(seat: Seat, patron: Patron) -> None:
    """The game, with its result and any brand that it earned."""
    table = seat.table
    earned = Brand.objects.filter(earned_at=table) if seat.quit else Brand.objects.none()
    if table.brands_served.filter(patron=seat.patron) or earned.exclude(served_at=None):
        message = f"A brand of {seat}'s was served. Take back the game that it counted in first."
        raise Refusal("changes_rounds", message)
    count_in_record(seat, times=-1)
    seat.patron = patron
    count_in_record(seat)
    if table.announced and not table.is_over and brands_awaiting(seat):
        message = f"{patron} bears a brand, which changes the totals. Take back the rounds first."
        raise Refusal("changes_rounds", message)
    earned.update(patron=patron)


def _tell_of_it(table: Table) -> None:
    chat.tell(table, "The judicator mends who is playing.")
    if not _is_played(table):
        brands.apply_brands(table)
    if table.state == Table.State.FINISHED:
        table.proof_data = endings.proof_of(table)
    if table.state != Table.State.VOID:
        first, second = table.pair
        players = f"The judicator misspoke. The players are Esteemed {first} and Esteemed {second}."
        chat.call_again(table, players)
    table.save_news(is_a_move=False)


def _seats_of(entrant: Entrant) -> QuerySet[Seat]:
    return entrant.patron.seats.filter(table__fixture__tournament=entrant.tournament)


def _is_played(table: Table) -> bool:
    return bool(table.announced) or table.is_over
