from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from warroom.world.models import World
from warroom.world.selectors import settings_in


def rules(request: HttpRequest) -> HttpResponse:
    rulings = World.load().all_rulings
    return render(request, "world/rules.html", {"r": rulings, "settings": settings_in(rulings)})
