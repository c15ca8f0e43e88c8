from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from ledgers.models import (
    Entry,
    Posting,
)
from ledgers.selectors.journal import listed_entries
from warroom.web.paging import page_of


def journal(request: HttpRequest) -> HttpResponse:
    return render(
        request, "ledgers/journal.html", {"page": page_of(entries_asked_for(request), request)}
    )


def posting(request: HttpRequest, pk: int) -> HttpResponse:
    posting = get_object_or_404(Posting, pk=pk)
    context = {"posting": posting, "entries": listed_entries().filter(posting=posting)}
    return render(request, "ledgers/posting.html", context)


def entries_asked_for(request: HttpRequest) -> QuerySet[Entry]:
    """The daily ones would bury the rest, so they are shown only on request."""
    return listed_entries() if request.GET.get("daily") else listed_entries().filter(is_daily=False)
