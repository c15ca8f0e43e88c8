"""Pages that ask whether their subject has changed since they were drawn."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any

from django.db import connection
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from warroom.accounts.viewer import Viewer
from warroom.web.answers import View
from warroom.web.paging import MAX_ID

NEXT_POLL = "Next-Poll"  # a header of news: the address that the page will ask at next


def polled(
    model: type[Model], visible: Callable[[Viewer], QuerySet[Any]] | None = None
) -> Callable[[View], View]:
    """Runs the view only if the row's `revision` is not the reader's. No news costs one query.

    A model with `is_hidden` gives `visible`, which is asked only about a row that is hidden.
    """
    # In SQL, since building the query would be most of a poll.
    columns = f"revision, {'is_hidden' if visible else 'FALSE'}"
    query = f"SELECT {columns} FROM {model._meta.db_table} WHERE id = %s"

    def public_revisions(pks: Collection[int]) -> dict[int, int]:
        rows = visible(Viewer()) if visible else model._default_manager.all()
        return dict(rows.filter(pk__in=pks).values_list("pk", "revision"))

    def decorate(draw_news: View) -> View:
        @wraps(draw_news)
        def poll(request: HttpRequest, pk: int) -> HttpResponse:
            with connection.cursor() as cursor:
                cursor.execute(query, [min(pk, MAX_ID)])
                found = cursor.fetchone()
            if found is None:
                raise Http404
            revision, is_hidden = found
            if visible and is_hidden:
                get_object_or_404(visible(Viewer.of(request)), pk=pk)
            if str(revision) == request.GET.get("revision"):
                return HttpResponse(status=204)
            news = draw_news(request, pk=pk)
            news.setdefault(NEXT_POLL, f"{request.path}?revision={revision}")
            return news

        vars(poll)["public_revisions"] = public_revisions  # by which its news can be pushed
        return poll

    return decorate
