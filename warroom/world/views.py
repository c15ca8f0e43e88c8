from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from warroom.web.paging import page_of
from warroom.world.models import StaffLogEntry, World
from warroom.world.selectors import settings_in


def rules(request: HttpRequest) -> HttpResponse:
    rulings = World.load().rulings
    return render(request, "world/rules.html", {"r": rulings, "settings": settings_in(rulings)})


def staff_log(request: HttpRequest) -> HttpResponse:
    page = page_of(StaffLogEntry.objects.all(), request)
    return render(request, "world/staff_log.html", {"page": page})
