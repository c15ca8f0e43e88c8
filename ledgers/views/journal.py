from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from ledgers.models import (
    Entry,
    Posting,
)
from ledgers.selectors.journal import listed_entries
from warroom.accounts.viewer import Viewer
from warroom.web.paging import page_of


def journal(request: HttpRequest) -> HttpResponse:
    return render(
        request, "ledgers/journal.html", {"page": page_of(entries_asked_for(request), request)}
    )


def posting(request: HttpRequest, pk: int) -> HttpResponse:
    posting = get_object_or_404(Posting, pk=pk)
    page = page_of(listed_entries(Viewer.of(request)).filter(posting=posting), request, 100)
    if not page.rows:
        raise Http404
    context = {"posting": posting, "first": page.rows[0], "page": page}
    return render(request, "ledgers/posting.html", context)


def entries_asked_for(request: HttpRequest) -> QuerySet[Entry]:
    """The daily ones would bury the rest, so they are shown only on request."""
    entries = listed_entries(Viewer.of(request))
    return entries if request.GET.get("daily") else entries.filter(is_daily=False)
