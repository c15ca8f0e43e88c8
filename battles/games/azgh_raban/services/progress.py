"""Moving a tournament on: results in, byes and walkovers given, and the next tables laid."""

from django.db.models import Q, QuerySet

from battles.games.azgh_raban.models import Entrant, Fixture, Seat, Table, Tournament
from battles.games.azgh_raban.selectors.tournaments import fixtures_of, standings_of
from battles.games.azgh_raban.services import seating
from battles.games.azgh_raban.services.patrons import Guise
from battles.rules import brackets
from warroom.notices.services import notify


def take_result(table: Table, winner: Seat | None) -> None:
    if fixture := Fixture.objects.filter(table=table).first():
        _decide(fixture, fixture.entrants[winner.number] if winner else None)
        if not fixture.tournament.is_over:
            advance(fixture.tournament)


def advance(tournament: Tournament) -> None:
    """A game opens as soon as both players are free, so a slow table holds up only its own."""
    fixtures = fixtures_of(tournament)
    by_place = {(it.stage, it.slot): it for it in fixtures}
    busy: set[Entrant] = set()
    for fixture in fixtures:
        if fixture.is_done:
            continue
        if tournament.is_knock_out and fixture.stage > 1:
            feeders = [by_place[fixture.stage - 1, it] for it in brackets.feeders(fixture.slot)]
            fixture.first, fixture.second = (it.winner for it in feeders)
            fixture.save()
            if not all(it.is_done for it in feeders):
                continue
        present = [it for it in fixture.entrants if not it.has_withdrawn]
        if fixture.table is None and len(present) < 2:
            _decide(fixture, present[0] if present else None)
            continue
        if fixture.table is None and busy.isdisjoint(present):
            _open(tournament, fixture)
        busy.update(present)
    if all(it.is_done for it in fixtures):
        _crown(tournament, fixtures[-1])


def why_not_reopen(fixture: Fixture) -> str:
    if fixture.tournament.state == Tournament.State.VOID:
        return "The tournament was called off."
    if any(it.has_withdrawn for it in fixture.entrants):
        return "One of its players has withdrawn."
    begun = Q(table__seats__pools__isnull=False) | Q(table__state__in=Table.OVER)
    return "A later game of theirs has begun." if _after(fixture).filter(begun).exists() else ""


def reopen(fixture: Fixture) -> None:
    """Takes a result back, with the tables and walkovers that followed from it."""
    tournament, later = fixture.tournament, _after(fixture)
    # Locked, so that nobody speaks at one between its lines going and its own.
    laid = list(Table.objects.filter(fixture__in=later).select_for_update(of=["self"]))
    later.update(table=None, winner=None, is_done=False)
    for table in laid:
        table.delete()
    Fixture.objects.filter(pk=fixture.pk).update(winner=None, is_done=False)
    refusals = Seat.objects.filter(table__fixture__tournament=tournament, quit=Seat.Quit.REFUSED)
    tournament.entrants.exclude(patron__in=refusals.values("patron")).update(is_coward=False)
    tournament.state, tournament.champion = Tournament.State.PLAYING, None
    tournament.save()
    advance(tournament)


def _after(fixture: Fixture) -> QuerySet[Fixture]:
    theirs = Q(first__in=fixture.entrants) | Q(second__in=fixture.entrants)
    return Fixture.objects.filter(theirs, stage__gt=fixture.stage)


def _decide(fixture: Fixture, winner: Entrant | None) -> None:
    fixture.winner, fixture.is_done = winner, True
    fixture.save()


def _open(tournament: Tournament, fixture: Fixture) -> None:
    fixture.table = table = seating.lay_table(
        [Guise.of(it) for it in fixture.entrants],
        tournament.judicator,
        Table.State.MEAL,
        is_typed=tournament.is_typed,
        is_knock_out=tournament.is_knock_out,
    )
    fixture.save()
    if tournament.is_typed:
        seating.call_for_tactics(table)
        table.save()
    else:
        seating.tell_everyone(table, f"{tournament}: the table of {table} is laid.")


def _crown(tournament: Tournament, final: Fixture) -> None:
    first = final.winner
    if not tournament.is_knock_out:
        leader, standing = standings_of(tournament)[0]
        first = leader if standing.points else None
    tournament.champion = first if first and not first.has_withdrawn else None
    tournament.state = Tournament.State.FINISHED
    tournament.save()
    members = [it.patron.member for it in tournament.entrants.select_related("patron__member")]
    news = f"{tournament.champion or 'Nobody'} wins {tournament}."
    notify([*members, tournament.organiser], news, tournament.get_absolute_url())
