"""Moving a tournament on: results in, byes and walkovers given, and the next tables laid."""

from battles.games.azgh_raban.models import Entrant, Fixture, Seat, Table, Tournament
from battles.games.azgh_raban.selectors.tournaments import fixtures_of, standings_of
from battles.games.azgh_raban.services import seating
from battles.games.azgh_raban.services.patrons import Guise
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
            feeders = [by_place[fixture.stage - 1, 2 * fixture.slot + it] for it in (0, 1)]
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
    first = final.winner if tournament.is_knock_out else standings_of(tournament)[0][0]
    tournament.champion = first if first and not first.has_withdrawn else None
    tournament.state = Tournament.State.FINISHED
    tournament.save()
    members = [it.patron.member for it in tournament.entrants.select_related("patron__member")]
    news = f"{tournament.champion or 'Nobody'} wins {tournament}."
    notify([*members, tournament.organiser], news, tournament.get_absolute_url())
