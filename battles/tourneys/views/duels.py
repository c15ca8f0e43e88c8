from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from battles.posts.bouts import stakes_in_words, told_rounds
from battles.tourneys import options
from battles.tourneys.access import visible_duels
from battles.tourneys.models import Duel
from battles.tourneys.selectors.fitness import bout_of, chances_in
from ledgers.selectors.forces import listed_characters
from warroom.accounts.viewer import Viewer
from warroom.web.paging import page_of


def duels(request: HttpRequest) -> HttpResponse:
    page = page_of(visible_duels(Viewer.of(request)).defer("proof_data", "rounds_data"), request)
    return render(request, "tourneys/duels.html", {"page": page})


@never_cache
def duel(request: HttpRequest, pk: int, status: int = 200) -> HttpResponse:
    context = scene_of(_find(request, pk), Viewer.of(request))
    return render(request, "tourneys/duel.html", context, status=status)


def page_about(request: HttpRequest, subject: Duel, status: int) -> HttpResponse:
    return duel(request, subject.pk, status)


def live(request: HttpRequest, pk: int) -> HttpResponse:
    duel = _find(request, pk)
    if str(duel.revision) == request.GET.get("revision"):
        return HttpResponse(status=204)
    return render(request, "tourneys/parts/duel.html", scene_of(duel, Viewer.of(request)))


def scene_of(duel: Duel, viewer: Viewer) -> dict[str, Any]:
    bout, chances = bout_of(duel), chances_in(duel) or (None, None)
    seen = listed_characters(viewer).in_bulk([it.pk for it in duel.pair])
    sides = zip(
        ("attacker", "defender"), duel.pair, bout.entrants, duel.stamina, chances, strict=True
    )
    return {
        "duel": duel,
        "sides": [
            {
                "side": side,
                "character": seen.get(character.pk),
                "entrant": entrant,
                "stamina": stamina,
                "chance": chance,
            }
            for side, character, entrant, stamina, chance in sides
        ],
        "stakes": stakes_in_words(duel.stakes, duel.rulings),
        "rounds": told_rounds(bout, duel.rounds)[:: 1 if duel.is_over else -1],
        "options": list(options.duel_options(viewer, duel)),
        "staff_options": list(options.staff_options(viewer, duel)),
    }


def _find(request: HttpRequest, pk: int) -> Duel:
    return get_object_or_404(visible_duels(Viewer.of(request)), pk=pk)
