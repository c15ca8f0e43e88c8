"""Those with no part in a battle all see the same, so it is drawn once, as for a visitor."""

from functools import partial, wraps
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.http import HttpRequest, HttpResponse

from battles.models import Topic
from warroom.web.answers import View, remembered
from warroom.web.paging import MAX_ID
from warroom.world.models import StaffLogEntry

# What can change a drawing without a new revision, such as hiding the odds, is on staff's log.
_STAMP = f"""
    SELECT revision, is_hidden, (SELECT MAX(id) FROM {StaffLogEntry._meta.db_table})
    FROM {Topic._meta.db_table} WHERE id = %s
"""


def shared_by_onlookers(view: View) -> View:
    """Their pages say `onlooker` in the address, which spares asking who they are."""

    @wraps(view)
    def shared(request: HttpRequest, pk: int, **keywords: Any) -> HttpResponse:
        draw = partial(view, request, pk=pk, **keywords)
        if "onlooker" not in request.GET or "HX-Request" not in request.headers:
            return draw()
        request.user = AnonymousUser()
        with connection.cursor() as cursor:
            cursor.execute(_STAMP, [min(pk, MAX_ID)])
            stamp = repr(cursor.fetchone())
        question = view.__name__, pk, repr(keywords), request.GET.urlencode()
        return remembered(question, draw, keeps=lambda it: "Retry-After" not in it, stamp=stamp)

    return shared
