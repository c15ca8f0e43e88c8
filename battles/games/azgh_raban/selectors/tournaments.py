"""A tournament's fixtures, its standings and its bracket."""

from dataclasses import dataclass

from django.db.models import QuerySet

from battles.games.azgh_raban.models import Entrant, Fixture, Seat, Table, Tournament
from battles.games.azgh_raban.models.tournaments import MAX_ENTRANTS
from battles.games.azgh_raban.rules.pairings import (
    DRAW_POINTS,
    WIN_POINTS,
    Result,
    Standing,
    standings,
)
from battles.rules.brackets import stage_name

GAMES_A_PAGE = MAX_ENTRANTS // 2  # the largest stage


@dataclass(frozen=True)
class Stage:
    name: str
    fixtures: list[Fixture]


def fixtures_of(tournament: Tournament, **which: object) -> list[Fixture]:
    fixtures = tournament.fixtures.select_related("first__patron", "second__patron", "winner")
    return list(fixtures.filter(**which).prefetch_related("table__seats"))


def live_tables(tournament: Tournament) -> QuerySet[Table]:
    return Table.objects.filter(fixture__tournament=tournament).exclude(state__in=Table.OVER)


def pages_of_stages(tournament: Tournament) -> list[range]:
    """A bracket is shown whole. A round robin has up to 8,128 games, so a few stages at a time."""
    if not (last := tournament.fixtures.last()):
        return []
    stages = range(1, last.stage + 1)
    step = len(stages) if tournament.is_knock_out else GAMES_A_PAGE // (last.slot + 1)
    return [stages[start : start + step] for start in range(0, len(stages), step)]


def stage_in_play(tournament: Tournament) -> int:
    return tournament.fixtures.filter(is_done=False).values_list("stage", flat=True).first() or 1


def stages_of(tournament: Tournament, numbers: range) -> list[Stage]:
    def name(number: int) -> str:
        is_bracket = tournament.is_knock_out
        return stage_name(number, len(numbers), "Stage") if is_bracket else f"Stage {number}"

    stages = {it: Stage(name(it), []) for it in numbers}
    for fixture in fixtures_of(tournament, stage__in=numbers):
        stages[fixture.stage].fixtures.append(fixture)
    return list(stages.values())


def standings_of(tournament: Tournament) -> list[tuple[Entrant, Standing]]:
    """Of a round robin that has started."""
    entrants = list(tournament.entrants.select_related("patron"))
    seats = Seat.objects.filter(table__fixture__tournament=tournament)
    rounds = {it[:2]: it[2] for it in seats.values_list("table", "number", "rounds_won")}
    done = tournament.fixtures.filter(is_done=True, first__isnull=False, second__isnull=False)
    results = []
    for first, second, winner, table, state in done.values_list(
        "first__lot", "second__lot", "winner__lot", "table", "table__state"
    ):
        drawn = DRAW_POINTS * (winner is None and state == Table.State.FINISHED)
        points = drawn + WIN_POINTS * (winner == first), drawn + WIN_POINTS * (winner == second)
        won = rounds.get((table, 0), 0), rounds.get((table, 1), 0)
        results.append(Result((first, second), points, won))
    withdrawn = {it.lot for it in entrants if it.has_withdrawn}
    return [(entrants[it.lot], it) for it in standings(len(entrants), results, withdrawn)]
