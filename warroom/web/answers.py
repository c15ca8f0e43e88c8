"""Answers that many readers ask for, kept until anyone next writes."""

import gzip
import hashlib
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, patch_vary_headers
from pydantic_core import to_json
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from warroom.accounts.viewer import Viewer
from warroom.world.lock import current_stamp

Answer = TypeVar("Answer")
View = Callable[..., HttpResponse]

# Not the site's cache, where a flood of addresses would push out the limits on signing in.
known = LocMemCache("answers", {"OPTIONS": {"MAX_ENTRIES": 200}})
# A write makes every reader ask at once. One works the answer out, and the rest wait for it.
_working: "WeakValueDictionary[str, Lock]" = WeakValueDictionary()


def remembered(
    question: Hashable,
    work_out: Callable[[], Answer],
    *,
    keeps: Callable[[Answer], bool] = bool,
    stamp: str = "",
) -> Answer:
    """`question` must hold all that the answer depends on, besides the database.

    It is kept until the world's stamp changes, or until `stamp` does if the subject has its own.
    """
    key = hashlib.sha256(repr((stamp or current_stamp(), question)).encode()).hexdigest()
    with _working.setdefault(key, Lock()):
        if (kept := known.get(key)) is not None:
            return cast(Answer, kept)
        if keeps(answer := work_out()):
            known.set(key, answer)
    return answer


def with_etag(request: Request, respond: Callable[[], Response]) -> Any:
    """For a read that changes only under the write lock. The ETag outlasts unrelated writes."""

    def work_out() -> tuple[str, bytes]:
        body = to_json(respond().data)  # several times as fast as the usual renderer
        return _etag_of(body), body

    viewer = Viewer.of(request)
    asker = viewer.member and viewer.member.pk, viewer.is_staff
    etag, body = remembered((request.build_absolute_uri(), asker), work_out)
    response = HttpResponse(body, content_type="application/json", headers={"ETag": etag})
    patch_vary_headers(response, ["Authorization"])
    return get_conditional_response(request, etag, response=response)


def packed_json(
    request: HttpRequest, question: Hashable, work_out: Callable[[], object]
) -> HttpResponse:
    """For a large document that a page's script polls. It is compressed once for all who ask."""

    def pack() -> tuple[str, bytes]:
        body: bytes = JSONRenderer().render(work_out())
        return f"W/{_etag_of(body)}", gzip.compress(body, compresslevel=6)

    etag, packed = remembered(question, pack)
    headers = {"ETag": etag, "Cache-Control": "private, no-cache", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = packed, "gzip"
    else:
        body = gzip.decompress(packed)
    response = HttpResponse(body, content_type="application/json", headers=headers)
    return get_conditional_response(request, etag, response=response) or response


def _etag_of(body: bytes) -> str:
    return f'"{hashlib.sha256(body).hexdigest()[:32]}"'
