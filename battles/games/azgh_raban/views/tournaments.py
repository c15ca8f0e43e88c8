from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from battles.games.azgh_raban import access
from battles.games.azgh_raban.models import Tournament
from battles.games.azgh_raban.selectors.tournaments import live_tables, stages_of, standings_of
from warroom.accounts.viewer import Viewer
from warroom.web.paging import page_of


def tournaments(request: HttpRequest) -> HttpResponse:
    page = page_of(Tournament.objects.select_related("champion"), request)
    return render(request, "tavern/tournaments.html", {"page": page})


def tournament(request: HttpRequest, pk: int) -> HttpResponse:
    tournament, member = get_object_or_404(Tournament, pk=pk), Viewer.of(request).member
    entrants, stages = list(tournament.entrants.select_related("patron")), stages_of(tournament)
    live = live_tables(tournament)
    context = {
        "own_table": live.filter(seats__patron__member=member).first() if member else None,
        "tournament": tournament,
        "entrants": entrants,
        "entry": next((it for it in entrants if member and it.patron.member_id == member.pk), None),
        "runs": access.runs(member, tournament),
        "stages": stages,
        "standings": standings_of(tournament) if stages and not tournament.is_knock_out else (),
    }
    return render(request, "tavern/tournament.html", context)
