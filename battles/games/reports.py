"""A game's post and its proof, as pages and as API routes."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles.games.base import HostedGame
from battles.posts.blocks import Line, Link, Section
from battles.posts.styles import STYLES
from battles.proofs.verifier import verify
from battles.reports.forum import PartsSerializer, StyleQuery, site_of, written_for_forum
from warroom.core.errors import Refusal
from warroom.notices.models import Forum
from warroom.web.errors import refusal_page

Telling = Callable[[Any], Iterable[Section]]


def post_page(
    request: HttpRequest, pk: int, model: type[HostedGame], tell: Telling
) -> HttpResponse:
    game, style = get_object_or_404(model, pk=pk), request.GET.get("style", "")
    style = style if style in STYLES else Forum.load().style
    parts = _parts(request, game, tell, style)
    context = {"game": game, "parts": parts, "style": style, "styles": STYLES}
    return render(request, "games/post.html", context)


def check_page(request: HttpRequest, pk: int, model: type[HostedGame]) -> HttpResponse:
    game = get_object_or_404(model, pk=pk)
    try:
        verdict = verify(_proof_of(game))
    except Refusal as refusal:
        return refusal_page(request, refusal)
    return render(request, "games/check.html", {"game": game, "verdict": verdict})


class PostView(APIView):
    model: ClassVar[type[HostedGame]]
    tell: ClassVar[Telling]

    @extend_schema(parameters=[StyleQuery], responses=PartsSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The game so far, written for a forum and split to fit that forum's limit."""
        game, query = get_object_or_404(self.model, pk=pk), StyleQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        style = query.validated_data.get("style", "")
        return Response({"parts": _parts(request, game, type(self).tell, style)})


class ProofView(APIView):
    model: ClassVar[type[HostedGame]]

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """All that `warroom verify` needs, once the game is finished."""
        return Response(_proof_of(get_object_or_404(self.model, pk=pk)))


def _proof_of(game: HostedGame) -> Any:
    if game.proof_data is None:
        raise Refusal("no_proof", "Only a finished game has a proof.", status=404)
    return game.proof_data


def _parts(request: HttpRequest, game: Any, tell: Telling, style: str) -> list[str]:
    digest = [Line(f"The proof's digest: {game.digest}")] * bool(game.digest)
    link = Link("On the site", site_of(request) + game.get_absolute_url())
    return written_for_forum([*tell(game), [*digest, link]], style)
