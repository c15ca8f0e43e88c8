"""A tournament's fixtures, its standings and its bracket."""

from dataclasses import dataclass

from django.db.models import QuerySet

from battles.games.azgh_raban.models import Entrant, Fixture, Table, Tournament
from battles.games.azgh_raban.rules.pairings import (
    DRAW_POINTS,
    WIN_POINTS,
    Result,
    Standing,
    standings,
)

_LAST_STAGES = ("The final", "Semi-finals", "Quarter-finals")


@dataclass(frozen=True)
class Stage:
    name: str
    fixtures: list[Fixture]


def fixtures_of(tournament: Tournament) -> list[Fixture]:
    fixtures = tournament.fixtures.select_related("first__patron", "second__patron", "winner")
    return list(fixtures.prefetch_related("table__seats"))


def live_tables(tournament: Tournament) -> QuerySet[Table]:
    return Table.objects.filter(fixture__tournament=tournament).exclude(state__in=Table.OVER)


def stages_of(tournament: Tournament) -> list[Stage]:
    fixtures = fixtures_of(tournament)
    last = fixtures[-1].stage if fixtures else 0
    stages = [Stage(f"Stage {number}", []) for number in range(1, last + 1)]
    if tournament.is_knock_out:
        for back, name in enumerate(_LAST_STAGES[:last], 1):
            stages[-back] = Stage(name, [])
    for fixture in fixtures:
        stages[fixture.stage - 1].fixtures.append(fixture)
    return stages


def standings_of(tournament: Tournament) -> list[tuple[Entrant, Standing]]:
    """Of a round robin that has started."""
    entrants = list(tournament.entrants.select_related("patron"))
    results = [
        _result(it) for it in fixtures_of(tournament) if it.is_done and it.first and it.second
    ]
    withdrawn = {it.lot for it in entrants if it.has_withdrawn}
    return [(entrants[it.lot], it) for it in standings(len(entrants), results, withdrawn)]


def _result(fixture: Fixture) -> Result:
    first, second = fixture.entrants
    table = fixture.table
    was_played = table is not None and table.state == Table.State.FINISHED

    def points(entrant: Entrant) -> int:
        if fixture.winner_id is None:
            return DRAW_POINTS * was_played
        return WIN_POINTS * (fixture.winner_id == entrant.pk)

    rounds = (table.pair[0].rounds_won, table.pair[1].rounds_won) if table else (0, 0)
    return Result((first.lot, second.lot), (points(first), points(second)), rounds)
