from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles.map.documents import geography_document, situation_document
from battles.map.situation import Situation
from battles.models import War
from ledgers.access import may_command, sees_ledger, visible_forces, visible_movements
from ledgers.actions.mapping import AddPlaceOnMap
from ledgers.models import Day, Force, House, Map, Place
from ledgers.options.forces import force_options
from ledgers.selectors.map.pieces import Piece, forces_about
from ledgers.selectors.routes import route_to
from ledgers.services.forces import require_terrain
from ledgers.services.movements import arrival_by
from warroom.accounts.viewer import Viewer, signed_in
from warroom.core.options import Option, unbarred, why_not
from warroom.web.answers import packed_json
from warroom.web.guards import staff_only
from warroom.web.paging import id_from

MOST_LISTED = 30


@staff_only
def editor(request: HttpRequest) -> HttpResponse:
    form = AddPlaceOnMap(signed_in(request), {}, {})
    return render(request, "map/editor.html", {"form": form, "chart": Map.load()})


@require_safe
def geography(request: HttpRequest) -> HttpResponse:
    return packed_json(request, "the map", geography_document)


@require_safe
def situation(request: HttpRequest) -> HttpResponse:
    seen = _situation(request)
    member = seen.viewer.member
    asked = [it and it.pk for it in (member, seen.day, seen.war)]
    question = ("the map", *asked, seen.viewer.is_staff)
    return packed_json(request, question, lambda: situation_document(seen))


@never_cache
def place_card(request: HttpRequest, pk: int) -> HttpResponse:
    place, seen = get_object_or_404(Place, pk=pk), _situation(request)
    pieces = seen.pieces_among(forces_about(place, seen.day))
    here = [it for it in pieces if it.place_id == pk]
    coming = [it for it in pieces if it.march and it.march.goal == pk and not seen.day]
    topics = seen.topics.filter(place=place).prefetch_related("parties")
    here.sort(key=lambda it: not it.holds_castle)
    garrison = here[0] if here and here[0].holds_castle else None
    context = {
        "place": place,
        "topics": topics,
        "is_fought_over": not seen.day and any(it.state == it.State.FIGHTING for it in topics),
        "garrison": garrison,
        "garrison_may_march": garrison and _may_march(_orders(seen, place.castle.garrison)),
        "here": here,
        "coming": coming,
    }
    return _card(request, "place", seen, [*here, *coming], context)


@never_cache
def force_card(request: HttpRequest, pk: int) -> HttpResponse:
    """With `to`, a place, it offers the march there."""
    seen = _situation(request)
    force = get_object_or_404(visible_forces(seen.viewer), pk=pk)
    piece = next((it for it in seen.pieces_among([pk]) if it.id == pk), None)
    options = _orders(seen, force)
    may_march = _may_march(options)
    march = piece and piece.march
    context: dict[str, Any] = {
        "force": force,
        "piece": piece,
        "movement": march and visible_movements(seen.viewer).filter(pk=march.id).first(),
        "options": options,
        "may_act": may_command(seen.viewer, force),
        "may_march": may_march,
    }
    goal = Place.objects.filter(pk=id_from(request.GET.get("to", "")) or 0).first()
    if may_march and goal and goal != force.place:
        context |= _march(force, goal)
    return _card(request, "force", seen, [piece] if piece else [], context)


@never_cache
def house_card(request: HttpRequest, slug: str) -> HttpResponse:
    house, seen = get_object_or_404(House, slug=slug), _situation(request)
    pieces = seen.pieces_among(set(house.forces.values_list("pk", flat=True)))
    own = [it for it in pieces if it.house_id == house.pk]
    own.sort(key=lambda it: (not it.holds_castle, -it.men, -it.ships))
    context = {
        "house": house,
        "is_hidden": not sees_ledger(seen.viewer, house),
        "pieces": own[:MOST_LISTED],
        "more": len(own[MOST_LISTED:]),
    }
    return _card(request, "house", seen, own[:MOST_LISTED], context)


def _orders(seen: Situation, force: Force) -> list[Option]:
    """Only the main one, and none on a day that is past."""
    return [] if seen.day else [it for it in force_options(seen.viewer, force) if it.is_main]


def _may_march(options: list[Option]) -> bool:
    return any(it.action == "request-movement" for it in unbarred(options))


def _march(force: Force, goal: Place) -> dict[str, Any]:
    if barred := why_not(require_terrain, force, goal):
        return {"goal": goal, "barred": barred}
    route = route_to(force, goal)
    way = (
        [force.place_id, *(it.pk for it, _ in route.steps)] if route else [force.place_id, goal.pk]
    )
    return {"goal": goal, "route": route, "arrival": route and arrival_by(route), "way": way}


def _card(
    request: HttpRequest, name: str, seen: Situation, pieces: list[Piece], context: dict[str, Any]
) -> HttpResponse:
    named = [it for piece in pieces for it in (piece, *piece.passengers)]
    places = {place for it in pieces for place in (it.march.way if it.march else [it.place_id])}
    context |= {
        "day": seen.day,
        "houses": House.objects.in_bulk({it.house_id for it in named}),
        "places": Place.objects.in_bulk(places),
    }
    return render(request, f"map/cards/{name}.html", context)


def _situation(request: HttpRequest) -> Situation:
    """`day` is one that has ended, and `war` the id of one."""
    found: dict[str, Any] = {}
    for name, model in (("day", Day), ("war", War)):
        if name in request.GET:
            if (pk := id_from(request.GET[name])) is None:
                raise Http404
            found[name] = get_object_or_404(model, pk=pk)
    return Situation(Viewer.of(request), **found)
