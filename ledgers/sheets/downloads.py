"""The addresses that give a sheet, and the page that lists them."""

from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from ledgers.access import visible_entries, visible_forces, visible_ledgers
from ledgers.models import Entry, House, Place, Road
from ledgers.selectors.forces import listed_characters
from ledgers.sheets.columns import ALL_KINDS, KINDS, MAP_KINDS
from ledgers.sheets.exports import journal_table, ledger_table, map_table, require_fits_a_workbook
from ledgers.sheets.sending import download
from ledgers.sheets.writing import Table
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.core.numbers import read_number
from warroom.web.errors import refusal_page


@require_safe
def sheets(request: HttpRequest) -> HttpResponse:
    context = {"kinds": [*ALL_KINDS, "journal"], "steady": request.build_absolute_uri("houses.csv")}
    return render(request, "sheets/index.html", context)


@require_safe
def ledgers(request: HttpRequest, kind: str, suffix: str) -> HttpResponseBase:
    if kind in MAP_KINDS:
        mapped = Road.objects.all() if kind == "roads" else Place.objects.all()
        return download(request, partial(map_table, kind), mapped, kind, suffix)
    if kind not in KINDS:
        raise Http404
    viewer, house = Viewer.of(request), _house(request)
    table = partial(ledger_table, viewer, kind, house)
    return download(request, table, _rows(viewer, kind, house), kind, suffix)


def _rows(viewer: Viewer, kind: str, house: House | None) -> QuerySet[Any]:
    rows = listed_characters(viewer) if kind == "characters" else visible_forces(viewer).active()
    return rows.filter(house=house) if house else rows


@require_safe
def journal(request: HttpRequest, suffix: str) -> HttpResponseBase:
    viewer = Viewer.of(request)
    chosen: dict[str, object] = {} if request.GET.get("daily") else {"is_daily": False}
    if house := _house(request):
        chosen["house"] = house.pk
    try:
        for name, lookup in (("after", "seq__gt"), ("until", "seq__lte")):
            if name in request.GET:
                chosen[lookup] = read_number(request.GET[name])
    except Refusal as refusal:
        return refusal_page(request, refusal)
    table = partial(_journal, viewer, chosen, suffix)
    return download(request, table, _entries(viewer, chosen), "journal", suffix)


def _journal(viewer: Viewer, chosen: dict[str, object], suffix: str) -> Table:
    entries = _entries(viewer, chosen)
    if suffix == "xlsx":
        require_fits_a_workbook(entries)
    return journal_table(entries)


def _entries(viewer: Viewer, chosen: dict[str, object]) -> QuerySet[Entry]:
    return visible_entries(viewer).filter(**chosen)


def _house(request: HttpRequest) -> House | None:
    if not (slug := request.GET.get("house")):
        return None
    if not slug.isprintable():
        raise Http404
    return get_object_or_404(visible_ledgers(Viewer.of(request)), slug=slug)
