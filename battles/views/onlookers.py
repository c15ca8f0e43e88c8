"""Those with no part in a battle all see the same, so it is drawn once, as for a visitor."""

from copy import copy
from functools import partial, wraps
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import resolve, reverse
from django.utils.safestring import mark_safe

from battles.models import Engagement, Topic
from warroom.web.answers import View, remembered
from warroom.web.paging import MAX_ID
from warroom.world.models import StaffLogEntry

# What can change a drawing without a new revision, such as hiding the odds, is on staff's log.
_STAMP = f"""
    SELECT revision, is_hidden, (SELECT MAX(id) FROM {StaffLogEntry._meta.db_table})
    FROM {Topic._meta.db_table} WHERE id = %s
"""


def is_shared(request: HttpRequest) -> bool:
    """Their pages say `onlooker` in the address, which spares asking who they are."""
    return "onlooker" in request.GET and "HX-Request" in request.headers


def shared_by_onlookers(view: View) -> View:
    @wraps(view)
    def shared(request: HttpRequest, pk: int, **keywords: Any) -> HttpResponse:
        draw = partial(view, request, pk=pk, **keywords)
        if not is_shared(request):
            return draw()
        request.user = AnonymousUser()
        with connection.cursor() as cursor:
            cursor.execute(_STAMP, [min(pk, MAX_ID)])
            stamp = repr(cursor.fetchone())
        question = view.__name__, pk, repr(keywords), request.GET.urlencode()
        return remembered(question, draw, keeps=lambda it: "Retry-After" not in it, stamp=stamp)

    return shared


def chances_for(request: HttpRequest, battle: Engagement) -> dict[str, str | None]:
    """What each of their pages would go on to fetch. None for a part that is not ready."""
    asking = copy(request)
    asking.GET = QueryDict("onlooker")

    def fetch(name: str) -> str | None:
        route = resolve(reverse(name, args=[battle.topic_id, battle.number]))
        drawn = route.func(asking, **route.kwargs)
        return None if "Retry-After" in drawn else mark_safe(drawn.text)

    return {"odds": fetch("odds"), "history": fetch("odds-history") if battle.next_turn > 1 else ""}
