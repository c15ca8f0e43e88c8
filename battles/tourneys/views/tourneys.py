from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from battles.posts.bouts import told_rounds
from battles.rules.bouts.odds import wins
from battles.tourneys import options
from battles.tourneys.models import Entrant, PlayedMatch, Tourney
from battles.tourneys.selectors.programme import Programme, listed_tourneys, title_of
from warroom.accounts.viewer import Viewer
from warroom.web.paging import page_of
from warroom.web.polling import polled
from warroom.world.models import World


def tourneys(request: HttpRequest) -> HttpResponse:
    member = Viewer.of(request).member
    context = {
        "current": listed_tourneys().filter(state__in=Tourney.OPEN).order_by("closes_at")[:50],
        "page": page_of(listed_tourneys().filter(state__in=Tourney.OVER), request, 20),
        "may_announce": member and (member.is_staff or member.houses.exists()),
    }
    return render(request, "tourneys/tourneys.html", context)


@never_cache
def tourney(request: HttpRequest, pk: int, status: int = 200) -> HttpResponse:
    return render(request, "tourneys/tourney.html", _scene(request, pk), status=status)


def page_about(request: HttpRequest, subject: Tourney | Entrant, status: int) -> HttpResponse:
    pk = subject.tourney_id if isinstance(subject, Entrant) else subject.pk
    return tourney(request, pk, status)


@polled(Tourney)
def live(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "tourneys/parts/tourney.html", _scene(request, pk))


def match(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    played = get_object_or_404(PlayedMatch, tourney=pk, number=number)
    context: dict[str, Any] = {"played": played, "title": title_of(played.event, played.stage)}
    if (bout := (match := played.match).bout) and match.record:
        context |= {"bout": bout, "rounds": told_rounds(bout, match.record.rounds)}
        if played.event.is_knock_out and World.load().shows_odds:
            chances = wins(bout, played.tourney.rulings)
            context["chances"] = list(zip(bout.entrants, chances, strict=True))
    return render(request, "tourneys/match.html", context)


def _scene(request: HttpRequest, pk: int) -> dict[str, Any]:
    tourney, viewer = get_object_or_404(listed_tourneys(), pk=pk), Viewer.of(request)
    programme = Programme(tourney, viewer)
    return {
        "tourney": tourney,
        "programme": programme,
        "own": [
            it
            for it in programme.entrants
            if viewer.member and it.character and it.character.player_id == viewer.member.pk
        ],
        "options": list(options.tourney_options(viewer, tourney)),
        "host_options": list(options.host_options(viewer, tourney)),
        "staff_options": list(options.staff_options(viewer, tourney)),
        "withdrawals": options.withdrawals(viewer, tourney, programme.entrants),
    }
