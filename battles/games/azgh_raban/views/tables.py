from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from battles.games.azgh_raban.models import Bet, Table, Tournament
from battles.games.azgh_raban.selectors.records import coins_of, listed_tables
from battles.games.azgh_raban.selectors.scene import Scene
from battles.games.azgh_raban.selectors.waiting import tables_waiting_for
from battles.games.azgh_raban.services.chat import EMOTES
from warroom.accounts.viewer import Viewer
from warroom.web.paging import page_of
from warroom.web.polling import polled


def tavern(request: HttpRequest) -> HttpResponse:
    tournaments = Tournament.objects.exclude(state__in=Tournament.OVER)
    context: dict[str, object] = {
        "open_tables": listed_tables().exclude(state__in=Table.OVER).order_by("-moved_at")[:50],
        "page": page_of(listed_tables().filter(state=Table.State.FINISHED), request, 15),
        "tournaments": tournaments[:10],
    }
    if member := Viewer.of(request).member:
        context |= {
            "waiting": tables_waiting_for(member),
            "coins": coins_of(member),
            "has_characters": member.characters.exists(),
        }
    return render(request, "tavern/tavern.html", context)


@never_cache
def table(request: HttpRequest, pk: int, status: int = 200) -> HttpResponse:
    return render(request, "tavern/table.html", _context(request, pk), status=status)


def page_about(request: HttpRequest, subject: Table | Bet, status: int) -> HttpResponse:
    return table(request, subject.table_id if isinstance(subject, Bet) else subject.pk, status)


@polled(Table)
def live(request: HttpRequest, pk: int) -> HttpResponse:
    """The table, if it has changed since the reader's page was drawn."""
    return render(request, "tavern/parts/table.html", _context(request, pk))


def _context(request: HttpRequest, pk: int) -> dict[str, Any]:
    table, member = get_object_or_404(Table, pk=pk), Viewer.of(request).member
    return {"table": table, "scene": Scene(table, member), "emotes": EMOTES}
