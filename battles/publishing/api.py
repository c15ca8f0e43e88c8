from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles.access import visible_topics
from battles.models import Topic
from battles.posts.splitting import write_post
from battles.posts.styles import STYLES
from battles.publishing.topics import post_of
from warroom.accounts.viewer import Viewer
from warroom.notices.models import Forum


def _number(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        required=False, min_value=1, max_value=2**31 - 1, help_text=help_text
    )


class PostQuery(serializers.Serializer[Any]):
    style = serializers.ChoiceField(  # type: ignore[assignment]
        list(STYLES), required=False, help_text="By default, the one that staff chose."
    )
    engagement = _number("Only this engagement. A tally or a turn is by default the last battle's.")
    tally = serializers.BooleanField(required=False, help_text="Only the tally as it stands.")
    turn = _number("Only this turn.")
    day = _number("Only this day of a siege.")


class PartsSerializer(serializers.Serializer[Any]):
    parts = serializers.ListField(child=serializers.CharField(), help_text="One for each post.")


def parts_for(request: HttpRequest, topic: Topic, asked: dict[str, Any]) -> list[str]:
    """`asked` is a valid `PostQuery`."""
    forum, scope = Forum.load(), dict(asked)
    style = STYLES[scope.pop("style", "") or forum.style].limited_to(forum.post_limit)
    site = settings.SITE_URL or request.build_absolute_uri("/").rstrip("/")
    return write_post(post_of(topic, site, **scope), style)


class TopicPost(APIView):
    """A topic, or a part of it, written for a forum and split to fit that forum's limit."""

    @extend_schema(parameters=[PostQuery], responses=PartsSerializer)
    def get(self, request: Request, pk: int) -> Response:
        topic = get_object_or_404(visible_topics(Viewer.of(request)), pk=pk)
        query = PostQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        return Response({"parts": parts_for(request, topic, query.validated_data)})
