import calendar

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from ledgers.access import holds, may_act_for, may_command
from ledgers.models import (
    Castle,
    Character,
    Entry,
    Force,
    Good,
    House,
    Movement,
    Place,
    Posting,
    Price,
    Region,
)
from ledgers.selectors.castles import daily_balance, stores_chart
from ledgers.selectors.forces import fleets_beside, free_forces_beside, listed_movements
from ledgers.selectors.houses import COLUMNS, house_table
from ledgers.selectors.journal import listed_entries
from ledgers.selectors.ledgers import ledgers_of
from warroom.accounts.viewer import Viewer
from warroom.web.paging import page_of
from warroom.world.models import World


def houses(request: HttpRequest) -> HttpResponse:
    search, sort = request.GET.get("q", ""), request.GET.get("sort", "name")
    sort = sort if sort.removeprefix("-") in COLUMNS else "name"
    page = Paginator(house_table(search, sort), 100).get_page(request.GET.get("page"))
    headings = [_heading(name, title, sort) for name, (title, _) in COLUMNS.items()]
    context = {"page": page, "search": search, "sort": sort, "headings": headings}
    return render(request, "ledgers/houses.html", context)


def _heading(name: str, title: str, sort: str) -> dict[str, object]:
    is_figure = name not in ("name", "region")
    order = {name: "ascending", f"-{name}": "descending"}.get(sort)
    descend_next = order == "ascending" if order else is_figure
    link = f"-{name}" if descend_next else name
    return {"title": title, "order": order, "link": link, "is_figure": is_figure}


def house(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = Viewer.of(request)
    house = get_object_or_404(House.objects.select_related("region", "seat"), slug=slug)
    context = {
        "house": house,
        "ledger": ledgers_of([house])[0],
        "forces": house.forces.active().detailed().select_related("castle"),
        "dragons": house.dragons.select_related("force"),
        "characters": _listed_characters().filter(house=house),
        "page": page_of(_entries(request).filter(house=house), request, 25),
        "may_act": may_act_for(viewer, house),
        "is_holder": holds(viewer.member, house),
        "has_asked": viewer.member and house.requests.filter(member=viewer.member).exists(),
    }
    return render(request, "ledgers/house.html", context)


def force(request: HttpRequest, pk: int) -> HttpResponse:
    force = get_object_or_404(Force.objects.detailed(), pk=pk)
    if hasattr(force, "castle"):
        return redirect(force.castle)
    return render(request, "ledgers/force.html", _force_context(request, force))


def castle(request: HttpRequest, pk: int) -> HttpResponse:
    castle = get_object_or_404(Castle, pk=pk)
    garrison = Force.objects.detailed().get(pk=castle.garrison_id)
    context = _force_context(request, garrison) | {
        "castle": castle,
        "balance": daily_balance(castle),
        "chart": stores_chart(castle),
        "has_prices": Price.objects.exists(),
    }
    return render(request, "ledgers/castle.html", context)


def _force_context(request: HttpRequest, force: Force) -> dict[str, object]:
    return {
        "force": force,
        "may_act": may_command(Viewer.of(request), force) and not force.is_disbanded,
        "can_merge": any(it.is_fleet == force.is_fleet for it in free_forces_beside(force)),
        "page": page_of(_entries(request).filter(force=force), request, 25),
        "can_board": force.kind == Force.Kind.ARMY and fleets_beside(force).exists(),
    }


def realm(request: HttpRequest) -> HttpResponse:
    regions = Region.objects.prefetch_related("places__castle__garrison__house")
    return render(request, "ledgers/realm.html", {"regions": regions})


def place(request: HttpRequest, pk: int) -> HttpResponse:
    place = get_object_or_404(Place.objects.select_related("region"), pk=pk)
    context = {
        "place": place,
        "forces": place.forces.active().detailed().select_related("castle"),
        "movements": listed_movements().filter(destination=place, state__in=Movement.UNDER_WAY),
        "characters": _listed_characters().filter(Q(place=place) | Q(force__place=place)),
    }
    return render(request, "ledgers/place.html", context)


def goods(request: HttpRequest) -> HttpResponse:
    prices = Price.objects.in_bulk(field_name="resource")
    return render(request, "ledgers/goods.html", {"goods": Good.objects.all(), "prices": prices})


def clock(request: HttpRequest) -> HttpResponse:
    context = {
        "faulty": Castle.objects.exclude(fault=""),
        "weekdays_off": [calendar.day_name[day] for day in World.load().weekdays_off],
    }
    return render(request, "ledgers/clock.html", context)


def characters(request: HttpRequest) -> HttpResponse:
    return render(request, "ledgers/characters.html", {"characters": _listed_characters()})


def _listed_characters() -> QuerySet[Character]:
    return Character.objects.select_related("house", "player", "place", "force__place")


def movements(request: HttpRequest) -> HttpResponse:
    state = request.GET.get("state", "")
    state = state if state in Movement.State.values else ""
    found = listed_movements().filter(state=state) if state else listed_movements()
    context = {"page": page_of(found, request), "state": state, "states": Movement.State.choices}
    return render(request, "ledgers/movements.html", context)


def movement(request: HttpRequest, pk: int) -> HttpResponse:
    movement = get_object_or_404(listed_movements(), pk=pk)
    context = {"movement": movement, "may_act": may_command(Viewer.of(request), movement.force)}
    return render(request, "ledgers/movement.html", context)


def _entries(request: HttpRequest) -> QuerySet[Entry]:
    """The daily ones would bury the rest, so they are shown only on request."""
    return listed_entries() if request.GET.get("daily") else listed_entries().filter(is_daily=False)


def journal(request: HttpRequest) -> HttpResponse:
    return render(request, "ledgers/journal.html", {"page": page_of(_entries(request), request)})


def posting(request: HttpRequest, pk: int) -> HttpResponse:
    posting = get_object_or_404(Posting, pk=pk)
    context = {"posting": posting, "entries": listed_entries().filter(posting=posting)}
    return render(request, "ledgers/posting.html", context)
