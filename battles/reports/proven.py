"""The post and the proof of a game, a roll, a plot, a duel or a tourney, as pages and in the API.

Each has a page, a `proof_data` that is None until there is a proof, and that proof's `digest`.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, ClassVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles.posts.blocks import Line, Link, Section
from battles.posts.styles import STYLES
from battles.proofs.verifier import verify
from battles.reports.forum import PartsSerializer, StyleQuery, site_of, written_for_forum
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.notices.models import Forum
from warroom.web.errors import refusal_page
from warroom.web.heavy import lanes
from warroom.world.models import World

Telling = Callable[[Any], Iterable[Section]]
# A model whose rows are all public, or the selector for those that a viewer may see.
Rows = type[Model] | Callable[[Viewer], QuerySet[Any]]
# A post is dated by the first of these that its subject has.
_DATED_BY = ("ended_at", "revealed_at", "moved_at", "at")


def post_page(request: HttpRequest, pk: int, rows: Rows, tell: Telling) -> HttpResponse:
    subject, style = _find(request, rows, pk), request.GET.get("style", "")
    style = style if style in STYLES else Forum.load().style
    parts = _parts(request, subject, tell, style)
    context = {"subject": subject, "parts": parts, "style": style, "styles": STYLES}
    return render(request, "posts/proven_post.html", context)


def check_page(request: HttpRequest, pk: int, rows: Rows) -> HttpResponse:
    subject = _find(request, rows, pk)
    try:
        verdict = lanes.CHECKS.run(partial(verify, _proof_of(subject)))
    except Refusal as refusal:
        return refusal_page(request, refusal)
    return render(request, "posts/proven_check.html", {"subject": subject, "verdict": verdict})


class PostView(APIView):
    rows: ClassVar[Rows]
    tell: ClassVar[Telling]

    @extend_schema(parameters=[StyleQuery], responses=PartsSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """All of it so far, written for a forum and split to fit that forum's limit."""
        subject, query = _find(request, type(self).rows, pk), StyleQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        style = query.validated_data.get("style", "")
        return Response({"parts": _parts(request, subject, type(self).tell, style)})


class ProofView(APIView):
    rows: ClassVar[Rows]

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """All that `warroom verify` needs, once it is finished."""
        return Response(_proof_of(_find(request, type(self).rows, pk)))


def _find(request: HttpRequest, rows: Rows, pk: int) -> Any:
    return get_object_or_404(rows if isinstance(rows, type) else rows(Viewer.of(request)), pk=pk)


def _proof_of(subject: Any) -> Any:
    if subject.proof_data is None:
        raise Refusal("no_proof", "There is no proof until it is finished.", status=404)
    return subject.proof_data


def _parts(request: HttpRequest, subject: Any, tell: Telling, style: str) -> list[str]:
    digest = [Line(f"The proof's digest: {subject.digest}")] * bool(subject.digest)
    link = Link("On the site", site_of(request) + subject.get_absolute_url())
    return written_for_forum([*tell(subject), [*_dated(subject), *digest, link]], style)


def _dated(subject: Any) -> list[Line]:
    moment = next(filter(None, (getattr(subject, it, None) for it in _DATED_BY)), None)
    words = moment and World.load().dateline(moment)
    return [Line(words)] if words else []
