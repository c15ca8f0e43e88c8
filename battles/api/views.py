from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView, RetrieveAPIView
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import IntegerField, Serializer
from rest_framework.views import APIView

from battles.access import visible_topics
from battles.actions.lineups import OpenTopic
from battles.api import serializers
from battles.kinds.table import topic_choices
from battles.models import Revision, Topic, Turn, War
from battles.selectors.proofs import proven_engagement
from battles.selectors.topics import listed_topics
from battles.selectors.wars import listed_wars
from warroom.accounts.viewer import Viewer
from warroom.web.api import WholeNumberFilter
from warroom.web.endpoints import poster
from warroom.web.paging import MAX_ID
from warroom.web.visible import as_seen


class TopicFilter(filters.FilterSet):
    kind = filters.ChoiceFilter(choices=topic_choices())
    state = filters.ChoiceFilter(choices=Topic.State.choices)
    house = filters.CharFilter("participants__force__house__slug", distinct=True)
    war = WholeNumberFilter("war_id")
    place = WholeNumberFilter("place_id")


class Topics(ListAPIView[Topic]):
    get_queryset = as_seen(listed_topics)
    serializer_class = serializers.TopicSerializer
    filterset_class = TopicFilter
    permission_classes = [IsAuthenticatedOrReadOnly]

    post = poster(OpenTopic, creates=serializers.TopicDetailSerializer)


class OneTopic(RetrieveAPIView[Topic]):
    get_queryset = as_seen(
        lambda viewer: listed_topics(viewer).prefetch_related(
            "engagements__instructions", "engagements__beacon"
        )
    )
    serializer_class = serializers.TopicDetailSerializer


class TurnFilter(filters.FilterSet):
    engagement = WholeNumberFilter("engagement__number")
    after = WholeNumberFilter("number", "gt", label="Only turns after this number")


class Turns(ListAPIView[Turn]):
    queryset = Turn.objects.select_related("engagement").only(
        "number", "at", "record_data", "engagement__topic", "engagement__number"
    )
    serializer_class = serializers.TurnSerializer
    filterset_class = TurnFilter

    def filter_queryset(self, queryset: QuerySet[Turn]) -> QuerySet[Turn]:  # type: ignore[override]
        topic = get_object_or_404(visible_topics(Viewer.of(self.request)), pk=self.kwargs["pk"])
        return super().filter_queryset(queryset.filter(engagement__topic=topic))


class Wars(ListAPIView[War]):
    get_queryset = as_seen(listed_wars)
    serializer_class = serializers.WarSerializer


class OneWar(RetrieveAPIView[War]):
    get_queryset = as_seen(listed_wars)
    serializer_class = serializers.WarDetailSerializer


class ProofQuery(Serializer[Any]):
    engagement = IntegerField(required=False, min_value=1, max_value=MAX_ID)
    revision = IntegerField(required=False, min_value=1, max_value=MAX_ID)


class Proof(APIView):
    """All that `warroom verify` needs. By default, of the last engagement to be settled."""

    @extend_schema(parameters=[ProofQuery], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        query = ProofQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        number, revision = (query.validated_data.get(name) for name in ("engagement", "revision"))
        topic = get_object_or_404(visible_topics(Viewer.of(request)), pk=pk)
        old = Revision.objects.filter(engagement__topic=topic, engagement__number=number or 1)
        if earlier := old.filter(number=revision or 0, proof_data__isnull=False).first():
            return Response(earlier.proof_data)
        engagement = proven_engagement(topic, number)
        if revision not in (None, engagement.revision):
            raise Http404
        return Response(engagement.proof_data)
