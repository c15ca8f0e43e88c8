"""No card asks who is calling, so none reads a session or sets a cookie."""

from collections.abc import Callable
from functools import cache, partial

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from battles.cards.keeping import present_card
from battles.cards.painting import paint
from warroom.web.heavy.lanes import Busy
from warroom.web.paging import id_from

MAX_TRIES = 15  # some browsers follow only 16 redirects

_HEADERS = {
    "Cache-Control": "no-cache, max-age=0",
    "Access-Control-Allow-Origin": "*",
    "Cross-Origin-Resource-Policy": "cross-origin",
}


@require_safe
def card(request: HttpRequest, compose: Callable[..., str], **subject: object) -> HttpResponse:
    key = "/".join(map(str, [compose.__name__, *subject.values()]))[:200]  # no slug is so long
    try:
        found = present_card(key, partial(compose, **subject))
    except Http404:
        return HttpResponse(_blank(), "image/png", status=404, headers=_HEADERS)
    except Busy as busy:
        return _come_back(request, busy)
    response = HttpResponse(found.png, "image/png", headers=_HEADERS | {"ETag": found.etag})
    answer = get_conditional_response(request, found.etag, response=response) or response
    for name, value in _HEADERS.items():  # a 304 of Django's keeps only some
        answer[name] = value
    return answer


@cache
def _blank() -> bytes:
    return paint(render_to_string("cards/blank.svg"))


def _come_back(request: HttpRequest, busy: Busy) -> HttpResponse:
    """A browser never asks again for a picture that failed, but it does follow a redirect."""
    headers = _HEADERS | {"Cache-Control": "no-store", "Retry-After": str(busy.retry_after)}
    tries = id_from(request.GET.get("try", "")) or 1
    if tries < MAX_TRIES:
        again = f"{request.path}?try={tries + 1}"
        return HttpResponseRedirect(again, headers=headers)
    return HttpResponse(f"{busy.message}\n", "text/plain", status=503, headers=headers)
