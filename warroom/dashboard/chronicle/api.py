from datetime import date, datetime
from typing import Any, NotRequired, TypedDict

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles.reports.forum import PartsSerializer, StyleQuery
from warroom.core.errors import Refusal
from warroom.dashboard.chronicle.spans import Span
from warroom.dashboard.chronicle.telling import chronicle_of
from warroom.dashboard.chronicle.views import parts_for
from warroom.web.schema import PlainData
from warroom.world.models import World


class SpanQuery(serializers.Serializer[Any]):
    since = serializers.DateField(required=False, help_text="By default, a week's worth.")
    until = serializers.DateField(required=False, help_text="The last day. By default, today.")

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        try:
            return data | {"span": Span.asked(World.load(), data.get("since"), data.get("until"))}
        except Refusal as refusal:
            raise serializers.ValidationError({refusal.field: refusal.message}) from None


class ChroniclePostQuery(SpanQuery, StyleQuery):
    pass


class ChronicleLine(TypedDict):
    id: str
    kind: str
    at: datetime
    text: str
    url: str
    world_date: NotRequired[str]


class ChronicleData(TypedDict):
    since: date
    until: date
    time_zone: str
    is_cut: bool
    results: list[ChronicleLine]


class ChronicleSerializer(PlainData[ChronicleData]):
    shape = ChronicleData


class Chronicle(APIView):
    @extend_schema(parameters=[SpanQuery], responses=ChronicleSerializer)
    def get(self, request: Request) -> Response:
        """What happened in public, oldest first. If `is_cut`, only the latest lines are given."""
        query = SpanQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        told = chronicle_of(query.validated_data["span"])
        lines = [
            vars(it) | ({"world_date": day.world_date} if day.world_date else {})
            for day in told.days
            for it in day.news
        ]
        return Response(vars(told.span) | {"is_cut": told.is_cut, "results": lines})


class ChroniclePost(APIView):
    @extend_schema(parameters=[ChroniclePostQuery], responses=PartsSerializer)
    def get(self, request: Request) -> Response:
        """The chronicle, written for a forum and split to fit that forum's limit."""
        query = ChroniclePostQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        span, style = query.validated_data["span"], query.validated_data.get("style", "")
        return Response({"parts": parts_for(request, World.load(), span, style)})
