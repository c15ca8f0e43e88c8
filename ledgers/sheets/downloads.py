"""The addresses that give a sheet, and the page that lists them."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from ledgers.access import visible_entries, visible_ledgers
from ledgers.models import House
from ledgers.sheets.columns import ALL_KINDS, KINDS, MAP_KINDS
from ledgers.sheets.exports import journal_table, ledger_table, map_table, require_fits_a_workbook
from ledgers.sheets.writing import download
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
        return download(map_table(kind), kind, suffix)
    if kind not in KINDS:
        raise Http404
    return download(ledger_table(Viewer.of(request), kind, _house(request)), kind, suffix)


@require_safe
def journal(request: HttpRequest, suffix: str) -> HttpResponseBase:
    entries = visible_entries(Viewer.of(request))
    if house := _house(request):
        entries = entries.filter(house=house)
    if not request.GET.get("daily"):
        entries = entries.filter(is_daily=False)
    try:
        for name, lookup in (("after", "seq__gt"), ("until", "seq__lte")):
            if name in request.GET:
                entries = entries.filter(**{lookup: read_number(request.GET[name])})
        if suffix == "xlsx":
            require_fits_a_workbook(entries)
        return download(journal_table(entries), "journal", suffix)
    except Refusal as refusal:
        return refusal_page(request, refusal)


def _house(request: HttpRequest) -> House | None:
    if not (slug := request.GET.get("house")):
        return None
    if not slug.isprintable():
        raise Http404
    return get_object_or_404(visible_ledgers(Viewer.of(request)), slug=slug)
