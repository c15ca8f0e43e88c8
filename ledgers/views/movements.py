from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from ledgers.access import visible_forces
from ledgers.models import (
    Movement,
    Place,
)
from ledgers.selectors.forces import listed_movements
from ledgers.selectors.journal import listed_entries
from ledgers.selectors.routes import routes_of
from ledgers.services.movements import after_days
from warroom.accounts.viewer import Viewer
from warroom.web.paging import id_from, page_of


def movements(request: HttpRequest) -> HttpResponse:
    state = request.GET.get("state", "")
    state = state if state in Movement.State.values else ""
    found = (
        listed_movements(Viewer.of(request)).filter(state=state)
        if state
        else listed_movements(Viewer.of(request))
    )
    context = {"page": page_of(found, request), "state": state, "states": Movement.State.choices}
    return render(request, "ledgers/movements.html", context)


def movement(request: HttpRequest, pk: int) -> HttpResponse:
    movement = get_object_or_404(listed_movements(Viewer.of(request)), pk=pk)
    context = {
        "movement": movement,
        "entries": listed_entries(Viewer.of(request)).filter(posting__movement=movement, change=0),
    }
    return render(request, "ledgers/movement.html", context)


def route(request: HttpRequest, pk: int) -> HttpResponse:
    """The line that the movement form shows under its destination."""
    force = get_object_or_404(visible_forces(Viewer.of(request)), pk=pk)
    place = Place.objects.filter(pk=id_from(request.GET.get("destination", "")) or 0).first()
    found = routes_of(force).get(place) if place else None
    arrival = after_days(found.days) if found else None
    return render(
        request, "ledgers/parts/route.html", {"place": place, "route": found, "arrival": arrival}
    )
