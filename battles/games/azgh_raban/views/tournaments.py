from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from battles.games.azgh_raban import access
from battles.games.azgh_raban.models import Tournament
from battles.games.azgh_raban.selectors.tournaments import (
    live_tables,
    pages_of_stages,
    stage_in_play,
    stages_of,
    standings_of,
)
from warroom.accounts.viewer import Viewer
from warroom.web.paging import id_from, page_of


def tournaments(request: HttpRequest) -> HttpResponse:
    page = page_of(Tournament.objects.select_related("champion"), request)
    return render(request, "tavern/tournaments.html", {"page": page})


def tournament(request: HttpRequest, pk: int) -> HttpResponse:
    tournament, member = get_object_or_404(Tournament, pk=pk), Viewer.of(request).member
    entrants, live = list(tournament.entrants.select_related("patron")), live_tables(tournament)
    pages = pages_of_stages(tournament)
    asked = id_from(request.GET.get("stage", "")) or stage_in_play(tournament)
    shown = next((it for it in pages if asked in it), pages[-1] if pages else range(0))
    stages = stages_of(tournament, shown)
    context = {
        "own_table": live.filter(seats__patron__member=member).first() if member else None,
        "tournament": tournament,
        "entrants": entrants,
        "entry": next((it for it in entrants if member and it.patron.member_id == member.pk), None),
        "runs": access.runs(member, tournament),
        "stages": stages,
        "pages": pages,
        "shown": shown,
        "standings": standings_of(tournament) if stages and not tournament.is_knock_out else (),
    }
    return render(request, "tavern/tournament.html", context)
