from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles.access import visible_topics
from battles.models import Topic
from battles.reports.forum import PartsSerializer, StyleQuery, site_of, written_for_forum
from battles.reports.topics import post_of
from warroom.accounts.viewer import Viewer


def _number(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        required=False, min_value=1, max_value=2**31 - 1, help_text=help_text
    )


class PostQuery(StyleQuery):
    engagement = _number("Only this engagement. A tally or a turn is by default the last battle's.")
    tally = serializers.BooleanField(required=False, help_text="Only the tally as it stands.")
    turn = _number("Only this turn.")
    day = _number("Only this day of a siege.")


def parts_for(request: HttpRequest, topic: Topic, asked: dict[str, Any]) -> list[str]:
    """`asked` is a valid `PostQuery`."""
    scope = dict(asked)
    style = scope.pop("style", "")
    return written_for_forum(post_of(topic, site_of(request), **scope), style)


class TopicPost(APIView):
    """A topic, or a part of it, written for a forum and split to fit that forum's limit."""

    @extend_schema(parameters=[PostQuery], responses=PartsSerializer)
    def get(self, request: Request, pk: int) -> Response:
        topic = get_object_or_404(visible_topics(Viewer.of(request)), pk=pk)
        query = PostQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        return Response({"parts": parts_for(request, topic, query.validated_data)})
