"""How far a member's import has come, for the page that waits for it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from time import monotonic

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache

from warroom.accounts.models import Member
from warroom.accounts.viewer import signed_in
from warroom.core.progress import Item, Tracker
from warroom.web.guards import staff_only

_TOLD_EVERY = 0.2  # seconds
_KEPT_SECONDS = 120  # in case the process dies


@contextmanager
def shown_to(member: Member) -> Iterator[Tracker]:
    """It goes through the cache, as another web process may be the one that is asked."""

    def track(items: Collection[Item], label: str) -> Iterator[Item]:
        due = 0.0
        for done, item in enumerate(items):
            if (now := monotonic()) >= due:
                step = {"label": label, "done": done, "total": len(items)}
                cache.set(_key(member), step, _KEPT_SECONDS)
                due = now + _TOLD_EVERY
            yield item

    try:
        yield track
    finally:
        cache.delete(_key(member))


@never_cache
@staff_only
def import_progress(request: HttpRequest) -> HttpResponse:
    return JsonResponse(cache.get(_key(signed_in(request)), {}))


def _key(member: Member) -> str:
    return f"import-progress:{member.pk}"
