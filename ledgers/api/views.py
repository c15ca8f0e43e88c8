from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django_filters import rest_framework as filters
from rest_framework.generics import ListAPIView, RetrieveAPIView
from rest_framework.request import Request

from ledgers.access import visible_deals, visible_ledgers
from ledgers.api import serializers
from ledgers.models import (
    Castle,
    CastleDay,
    Cause,
    Character,
    Deal,
    Entry,
    Good,
    House,
    Movement,
    Petition,
    Place,
    Price,
    Road,
    Skill,
)
from ledgers.models.named import name_key
from ledgers.selectors.forces import listed_characters, listed_movements
from ledgers.selectors.houses import matching
from ledgers.selectors.journal import listed_entries
from warroom.accounts.viewer import Viewer
from warroom.web.answers import with_etag
from warroom.web.api import WholeNumberFilter
from warroom.web.visible import as_seen
from warroom.world.models import World


class LedgerFilter(filters.FilterSet):
    search = filters.CharFilter(method="by_search", label="House, region, castle or holder")
    region = filters.CharFilter(method="by_region", label="The region's name")

    def by_search(self, houses: QuerySet[House], name: str, value: str) -> QuerySet[House]:
        return matching(houses, value)

    def by_region(self, houses: QuerySet[House], name: str, value: str) -> QuerySet[House]:
        return houses.filter(region__key=name_key(value))


class Ledgers(ListAPIView[House]):
    """Every House's ledger. Send the `ETag` as `If-None-Match` to get 304 until it changes."""

    get_queryset = as_seen(lambda viewer: visible_ledgers(viewer).select_related("region"))
    serializer_class = serializers.LedgerSerializer
    filterset_class = LedgerFilter

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Any:
        return with_etag(request, partial(super().list, request))


class OneLedger(RetrieveAPIView[House]):
    get_queryset = as_seen(lambda viewer: visible_ledgers(viewer).select_related("region"))
    serializer_class = serializers.LedgerSerializer
    lookup_field = "slug"

    def retrieve(self, request: Request, *args: Any, **kwargs: Any) -> Any:
        return with_etag(request, partial(super().retrieve, request))


class EntryFilter(filters.FilterSet):
    house = filters.CharFilter("house__slug")
    force = WholeNumberFilter("force_id")
    resource = filters.CharFilter()
    cause = filters.ChoiceFilter("posting__cause", choices=Cause.choices)
    after = WholeNumberFilter("seq", "gt", label="Only entries after this `seq`")


class Journal(ListAPIView[Entry]):
    """Oldest first. Entries commit in `seq` order, so asking for those `after` one misses none."""

    get_queryset = as_seen(listed_entries)
    serializer_class = serializers.EntrySerializer
    filterset_class = EntryFilter
    page_order = "seq"


class MovementFilter(filters.FilterSet):
    house = filters.CharFilter("force__house__slug")
    state = filters.ChoiceFilter(choices=Movement.State.choices)
    destination = WholeNumberFilter("destination_id", label="A place's id")


def _with_stops(viewer: Viewer) -> QuerySet[Movement]:
    return listed_movements(viewer).prefetch_related("stops__place")


class Movements(ListAPIView[Movement]):
    get_queryset = as_seen(_with_stops)
    serializer_class = serializers.MovementSerializer
    filterset_class = MovementFilter


class OneMovement(RetrieveAPIView[Movement]):
    get_queryset = as_seen(_with_stops)
    serializer_class = serializers.MovementSerializer


class Places(ListAPIView[Place]):
    queryset = Place.objects.select_related("region")
    serializer_class = serializers.PlaceSerializer


class CharacterFilter(filters.FilterSet):
    house = filters.CharFilter("house__slug")
    state = filters.ChoiceFilter(choices=Character.State.choices)


class Characters(ListAPIView[Character]):
    get_queryset = as_seen(lambda viewer: listed_characters(viewer).prefetch_related("injuries"))
    serializer_class = serializers.CharacterSerializer
    filterset_class = CharacterFilter


class Skills(ListAPIView[Skill]):
    queryset = Skill.objects.all()
    serializer_class = serializers.SkillSerializer


class Clock(RetrieveAPIView[World]):
    serializer_class = serializers.ClockSerializer

    def get_object(self) -> World:
        return World.load()


class Goods(ListAPIView[Good]):
    queryset = Good.objects.all()
    serializer_class = serializers.GoodSerializer


class Prices(ListAPIView[Price]):
    queryset = Price.objects.all()
    serializer_class = serializers.PriceSerializer


class CastleDays(ListAPIView[CastleDay]):
    queryset = CastleDay.objects.select_related("day")
    serializer_class = serializers.CastleDaySerializer

    def filter_queryset(self, queryset: QuerySet[CastleDay]) -> QuerySet[CastleDay]:  # type: ignore[override]
        seen = Castle.objects.filter(garrison__house__in=visible_ledgers(Viewer.of(self.request)))
        return queryset.filter(castle=get_object_or_404(seen, pk=self.kwargs["pk"]))


class Deals(ListAPIView[Deal]):
    get_queryset = as_seen(
        lambda viewer: visible_deals(viewer).select_related("proposer", "partner")
    )
    serializer_class = serializers.DealSerializer
    filterset_fields = ["state"]


class Petitions(ListAPIView[Petition]):
    get_queryset = as_seen(
        lambda viewer: Petition.objects.filter(house__in=visible_ledgers(viewer)).select_related(
            "house"
        )
    )
    serializer_class = serializers.PetitionSerializer
    filterset_fields = ["kind", "state"]


class Roads(ListAPIView[Road]):
    queryset = Road.objects.all()
    serializer_class = serializers.RoadSerializer
