from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from warroom.web.paging import page_of
from warroom.world.models import World
from warroom.world.selectors import lines_of, logged_changes, settings_in

CHANGES_A_PAGE = 10


def rules(request: HttpRequest) -> HttpResponse:
    rulings = World.load().all_rulings
    page = page_of(logged_changes(), request, CHANGES_A_PAGE)
    context = {
        "uses_beacon": bool(settings.BEACON_RELAYS),
        "r": rulings,
        "settings": settings_in(rulings),
        "page": page,
        "changes": [(it, lines_of(it)) for it in page.rows],
    }
    return render(request, "world/rules.html", context)
