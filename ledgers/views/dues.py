from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ledgers.models import Shortage, Upkeep
from warroom.accounts.viewer import Viewer
from warroom.web.paging import numbered_page
from warroom.world.models import World


def upkeep_rates(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {
        "rates": Upkeep.objects.all(),
        "desertion_percent": World.load().all_rulings.desertion_percent,
    }
    if Viewer.of(request).is_staff:
        unpaid = Shortage.objects.filter(unpaid__gt=0).select_related("house")
        context["page"] = numbered_page(unpaid, request)
    return render(request, "ledgers/upkeep.html", context)
