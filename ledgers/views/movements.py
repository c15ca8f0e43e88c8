from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from ledgers.access import visible_forces
from ledgers.models import (
    Movement,
    Place,
)
from ledgers.options.movements import queue_options
from ledgers.selectors.forces import listed_movements
from ledgers.selectors.journal import listed_entries
from ledgers.selectors.movements import why_left_to_staff
from ledgers.selectors.routes import MAX_PLACES, route_to
from ledgers.services.movements import arrival_by
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.web.paging import id_from, page_of
from warroom.world.models import World


def movements(request: HttpRequest) -> HttpResponse:
    state = request.GET.get("state", "")
    state = state if state in Movement.State.values else ""
    found = (
        listed_movements(Viewer.of(request)).filter(state=state)
        if state
        else listed_movements(Viewer.of(request))
    )
    context = {
        "page": page_of(found, request),
        "state": state,
        "states": Movement.State.choices,
        "options": queue_options(Viewer.of(request)),
    }
    return render(request, "ledgers/movements.html", context)


def movement(request: HttpRequest, pk: int) -> HttpResponse:
    movement = get_object_or_404(listed_movements(Viewer.of(request)), pk=pk)
    world, stops = World.load(), movement.stops.select_related("place")
    was_left = world.accepts_marches and movement.state == Movement.State.PENDING
    context = {
        "movement": movement,
        "left_to_staff": why_left_to_staff(movement, world) if was_left else "",
        "stops": [it for it in stops if it.is_passed or it.passes_at],
        "entries": listed_entries(Viewer.of(request)).filter(posting__movement=movement, change=0),
    }
    return render(request, "ledgers/movement.html", context)


def route(request: HttpRequest, pk: int) -> HttpResponse:
    """The line that the movement form shows under its destination."""
    force = get_object_or_404(visible_forces(Viewer.of(request)), pk=pk)
    place = next(iter(_places_in(request, "destination")), None)
    wishes = _places_in(request, "via"), _places_in(request, "avoid")
    context: dict[str, object] = {"place": place}
    try:
        if found := place and route_to(force, place, *wishes):
            context |= {"route": found, "arrival": arrival_by(found)}
    except Refusal as refusal:
        context["refusal"] = refusal.message
    return render(request, "ledgers/parts/route.html", context)


def _places_in(request: HttpRequest, name: str) -> list[Place]:
    ids = list(filter(None, map(id_from, request.GET.getlist(name))))[:MAX_PLACES]
    places = Place.objects.in_bulk(ids)
    return [places[pk] for pk in ids if pk in places]
