from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from ledgers.access import (
    hidden_ledgers,
    may_act_for,
    sees_ledger,
    visible_deals,
)
from ledgers.models import (
    Deal,
    House,
    Petition,
)
from ledgers.options.houses import HouseOptions
from ledgers.selectors.forces import listed_characters
from ledgers.selectors.houses import COLUMNS, house_table
from ledgers.selectors.ledgers import ledgers_of
from ledgers.selectors.treasury.books import is_in_use
from ledgers.selectors.treasury.budgets import budget_of
from ledgers.views.journal import entries_asked_for
from warroom.accounts.viewer import Viewer
from warroom.web.paging import numbered_page, page_of


def houses(request: HttpRequest) -> HttpResponse:
    viewer = Viewer.of(request)
    search, sort = request.GET.get("q", ""), request.GET.get("sort", "name")
    sort = sort if sort.removeprefix("-") in COLUMNS else "name"
    page = numbered_page(house_table(viewer, search, sort), request)
    headings = [_heading(name, title, sort) for name, (title, _) in COLUMNS.items()]
    context = {
        "page": page,
        "search": search,
        "sort": sort,
        "headings": headings,
        "hidden": hidden_ledgers(viewer),
    }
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
    may = HouseOptions(viewer, house)
    if not sees_ledger(viewer, house):
        return render(request, "ledgers/hidden_house.html", {"house": house, "may": may})
    characters = list(listed_characters(viewer).filter(house=house))
    context = {
        "house": house,
        "ledger": ledgers_of([house])[0],
        "budget": budget_of(viewer, house) if is_in_use() and not house.is_extinct else None,
        "forces": house.forces.active().detailed().select_related("castle"),
        "dragons": house.dragons.select_related("force"),
        "characters": characters,
        "known_characters": {it.pk for it in characters},
        "page": page_of(entries_asked_for(request).filter(house=house), request, 25),
        "may_act": may_act_for(viewer, house),
        "petitions": house.petitions.filter(state=Petition.State.PENDING),
        "deals": visible_deals(viewer).filter(
            Q(proposer=house) | Q(partner=house), state=Deal.State.OPEN
        ),
        "may": may,
    }
    return render(request, "ledgers/house.html", context)
