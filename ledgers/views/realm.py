import calendar

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from ledgers.access import visible_forces, visible_ledgers
from ledgers.models import (
    Castle,
    Good,
    Map,
    Movement,
    Place,
    Price,
    Region,
    Road,
    Skill,
)
from ledgers.models.skills import MAX_SKILLS
from ledgers.selectors.forces import (
    listed_characters,
    listed_movements,
)
from warroom.accounts.viewer import Viewer
from warroom.web.paging import id_from, numbered_page
from warroom.world.models import World

REGIONS_A_PAGE, CHARACTERS_A_PAGE = 20, 100


def realm(request: HttpRequest) -> HttpResponse:
    """The map, and beneath it the places, some regions at a time."""
    viewer, every = (
        Viewer.of(request),
        Region.objects.prefetch_related("places__castle__garrison__house"),
    )
    regions = numbered_page(every, request, REGIONS_A_PAGE)
    lords = visible_ledgers(viewer).filter(forces__castle__place__region__in=list(regions))
    context = {"regions": regions, "seen": set(lords), "chart": Map.load()}
    return render(request, "ledgers/realm.html", context)


def place(request: HttpRequest, pk: int) -> HttpResponse:
    place = get_object_or_404(Place.objects.select_related("region"), pk=pk)
    context = {
        "place": place,
        "roads": Road.objects.filter(Q(start=place) | Q(end=place)).select_related("start", "end"),
        "forces": visible_forces(Viewer.of(request))
        .filter(place=place)
        .active()
        .detailed()
        .select_related("castle"),
        "movements": listed_movements(Viewer.of(request)).filter(
            destination=place, state__in=Movement.UNDER_WAY
        ),
        "characters": listed_characters(Viewer.of(request)).filter(
            Q(place=place) | Q(force__in=place.forces.values("pk"))
        ),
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
    """`find` is a character's id, and turns to the page that has it."""
    everyone = listed_characters(Viewer.of(request))
    sought = everyone.filter(pk=id_from(request.GET.get("find", "")) or 0).first()
    before = everyone.filter(key__lt=sought.key).count() if sought else 0
    page = numbered_page(
        everyone, request, CHARACTERS_A_PAGE, otherwise=before // CHARACTERS_A_PAGE + 1
    )
    return render(request, "ledgers/characters.html", {"characters": page})


def skills(request: HttpRequest) -> HttpResponse:
    every = list(Skill.objects.all())
    context = {"skills": every, "has_room": len(every) < MAX_SKILLS}
    return render(request, "ledgers/skills.html", context)
