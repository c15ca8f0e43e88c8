from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from ledgers.access import visible_deals, visible_ledgers
from ledgers.models import Character, Petition
from ledgers.options.requests import (
    captive_options,
    deal_options,
    payment_options,
    petition_options,
)
from ledgers.selectors.forces import gaolers, listed_characters
from ledgers.selectors.journal import listed_entries
from warroom.accounts.viewer import Viewer
from warroom.web.paging import page_of


def captives(request: HttpRequest) -> HttpResponse:
    viewer = Viewer.of(request)
    own_houses = list(viewer.member.houses.all()) if viewer.member else []
    forces = gaolers(viewer).detailed().order_by("house__key", "id")
    known = listed_characters(viewer).filter(state=Character.State.CAPTIVE)
    context = {
        "known_characters": set(known.values_list("pk", flat=True)),
        "gaolers": [(it, [*captive_options(viewer, it, own_houses)]) for it in forces],
        "page": page_of(visible_deals(viewer).select_related("proposer", "partner"), request),
    }
    return render(request, "ledgers/captives.html", context)


def deal(request: HttpRequest, pk: int) -> HttpResponse:
    viewer = Viewer.of(request)
    deal = get_object_or_404(visible_deals(viewer), pk=pk)
    agreed = deal.payments.exclude(agreed_at=None).select_related("payer", "payee")
    context = {
        "deal": deal,
        "options": [*deal_options(viewer, deal)],
        "payments": [(it, [*payment_options(viewer, it)]) for it in agreed],
        "entries": listed_entries(Viewer.of(request)).filter(posting__deal=deal),
    }
    return render(request, "ledgers/deal.html", context)


def petition(request: HttpRequest, pk: int) -> HttpResponse:
    petition = get_object_or_404(Petition, pk=pk, house__in=visible_ledgers(Viewer.of(request)))
    context = {
        "petition": petition,
        "options": [*petition_options(Viewer.of(request), petition)],
        "entries": listed_entries(Viewer.of(request)).filter(posting__petition=petition),
    }
    return render(request, "ledgers/petition.html", context)
