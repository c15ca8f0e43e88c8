from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django_filters import rest_framework as filters
from rest_framework.generics import ListAPIView, RetrieveAPIView

from battles.reports.proven import PostView, ProofView
from battles.tourneys.access import visible_duels
from battles.tourneys.api import serializers
from battles.tourneys.models import Duel, PlayedMatch, Tourney
from battles.tourneys.selectors.posts import post_of_duel, post_of_tourney
from battles.tourneys.selectors.programme import listed_tourneys
from warroom.web.visible import as_seen


class DuelFilter(filters.FilterSet):
    state = filters.ChoiceFilter(choices=Duel.State.choices)


class Duels(ListAPIView[Duel]):
    get_queryset = as_seen(visible_duels)
    serializer_class = serializers.DuelSerializer
    filterset_class = DuelFilter


class OneDuel(RetrieveAPIView[Duel]):
    get_queryset = as_seen(visible_duels)
    serializer_class = serializers.DuelDetailSerializer


class DuelPost(PostView):
    rows = visible_duels
    tell = post_of_duel


class DuelProof(ProofView):
    rows = visible_duels


class TourneyFilter(filters.FilterSet):
    state = filters.ChoiceFilter(choices=Tourney.State.choices)


class Tourneys(ListAPIView[Tourney]):
    """One is `finished` once its prizes are paid."""

    queryset = listed_tourneys()
    serializer_class = serializers.TourneySerializer
    filterset_class = TourneyFilter


class OneTourney(RetrieveAPIView[Tourney]):
    queryset = listed_tourneys()
    serializer_class = serializers.TourneyDetailSerializer


class Matches(ListAPIView[PlayedMatch]):
    """Those that have been played, in order, with every die. Entrants go by their lots."""

    queryset = PlayedMatch.objects.none()
    serializer_class = serializers.TourneyMatchSerializer

    def get_queryset(self) -> QuerySet[PlayedMatch]:
        tourney = get_object_or_404(Tourney.objects.only("pk"), pk=self.kwargs["pk"])
        return tourney.matches.select_related("event")


class TourneyPost(PostView):
    rows = Tourney
    tell = post_of_tourney


class TourneyProof(ProofView):
    rows = Tourney
