from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django_filters import rest_framework as filters
from rest_framework.generics import ListAPIView, RetrieveAPIView
from rest_framework.permissions import IsAuthenticatedOrReadOnly

from battles.actions.lineups import OpenTopic
from battles.api import serializers
from battles.models import Topic, Turn, War
from battles.selectors.topics import listed_topics
from warroom.web.api import WholeNumberFilter
from warroom.web.endpoints import poster


class TopicFilter(filters.FilterSet):
    kind = filters.ChoiceFilter(choices=Topic.Kind.choices)
    state = filters.ChoiceFilter(choices=Topic.State.choices)
    house = filters.CharFilter("participants__force__house__slug", distinct=True)
    war = WholeNumberFilter("war_id")
    place = WholeNumberFilter("place_id")


class Topics(ListAPIView[Topic]):
    queryset = listed_topics()
    serializer_class = serializers.TopicSerializer
    filterset_class = TopicFilter
    permission_classes = [IsAuthenticatedOrReadOnly]

    post = poster(OpenTopic, creates=serializers.TopicDetailSerializer)


class OneTopic(RetrieveAPIView[Topic]):
    queryset = listed_topics()
    serializer_class = serializers.TopicDetailSerializer


class TurnFilter(filters.FilterSet):
    engagement = WholeNumberFilter("engagement__number")
    after = WholeNumberFilter("number", "gt", label="Only turns after this number")


class Turns(ListAPIView[Turn]):
    queryset = Turn.objects.select_related("engagement")
    serializer_class = serializers.TurnSerializer
    filterset_class = TurnFilter

    def filter_queryset(self, queryset: QuerySet[Turn]) -> QuerySet[Turn]:  # type: ignore[override]
        topic = get_object_or_404(Topic, pk=self.kwargs["pk"])
        return super().filter_queryset(queryset.filter(engagement__topic=topic))


class Wars(ListAPIView[War]):
    queryset = War.objects.prefetch_related("first_houses", "second_houses", "topics")
    serializer_class = serializers.WarSerializer


class OneWar(RetrieveAPIView[War]):
    queryset = War.objects.all()
    serializer_class = serializers.WarDetailSerializer
