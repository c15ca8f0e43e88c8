from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from battles.games.azgh_raban.models import Patron, Tournament
from battles.games.azgh_raban.selectors import records as selectors
from warroom.accounts.viewer import Viewer
from warroom.web.paging import page_of


def records(request: HttpRequest) -> HttpResponse:
    are_guests = request.GET.get("of") == "guests"
    guests = Q(kind=Patron.Kind.GUEST)
    players = selectors.records().filter(guests if are_guests else ~guests)
    page = Paginator(players.order_by("-won", "lost", "id"), 50).get_page(request.GET.get("page"))
    rows = [(it, selectors.brands_of(it)) for it in page]
    context = {"page": page, "rows": rows, "are_guests": are_guests}
    return render(request, "tavern/records.html", context)


def player(request: HttpRequest, pk: int) -> HttpResponse:
    patron, viewer = get_object_or_404(selectors.records(), pk=pk), Viewer.of(request)
    sees_purse = viewer.is_staff or (viewer.member is not None and patron.member == viewer.member)
    entries = patron.coin_entries.select_related("bet").order_by("-id")[:20]
    context = {
        "patron": patron,
        "brands": selectors.brands_of(patron),
        "held": selectors.coins_held(patron),
        "entries": entries if sees_purse else (),
        "titles": Tournament.objects.filter(champion__patron=patron),
        "page": page_of(selectors.listed_tables().filter(seats__patron=patron), request, 20),
    }
    return render(request, "tavern/player.html", context)
