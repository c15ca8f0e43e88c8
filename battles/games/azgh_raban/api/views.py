from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.generics import ListAPIView, RetrieveAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles.games.azgh_raban import access
from battles.games.azgh_raban.api import serializers
from battles.games.azgh_raban.models import Bet, ChatLine, Patron, Table, Tournament
from battles.games.azgh_raban.selectors.records import listed_tables, records
from battles.games.azgh_raban.selectors.scene import lines_at, post_of
from battles.games.azgh_raban.views.practice import PracticeForm
from battles.reports.proven import PostView, ProofView
from warroom.accounts.viewer import Viewer
from warroom.web.api import WholeNumberFilter
from warroom.world.access import require_odds_shown


class TableFilter(filters.FilterSet):
    state = filters.ChoiceFilter(choices=Table.State.choices)
    player = WholeNumberFilter("seats__patron_id")


class Tables(ListAPIView[Table]):
    queryset = listed_tables()
    serializer_class = serializers.TavernTableSerializer
    filterset_class = TableFilter


class OneTable(RetrieveAPIView[Table]):
    queryset = listed_tables()
    serializer_class = serializers.TavernTableSerializer


class LineFilter(filters.FilterSet):
    after = WholeNumberFilter("id", "gt", label="Only lines after this id")


class Lines(ListAPIView[ChatLine]):
    """The chat, with the judicator's calls and announcements."""

    queryset = ChatLine.objects.none()
    serializer_class = serializers.ChatLineSerializer
    filterset_class = LineFilter

    def get_queryset(self) -> QuerySet[ChatLine]:
        return lines_at(get_object_or_404(Table, pk=self.kwargs["pk"]))


class Bets(ListAPIView[Bet]):
    queryset = Bet.objects.none()
    serializer_class = serializers.BetSerializer

    def get_queryset(self) -> QuerySet[Bet]:
        return get_object_or_404(Table, pk=self.kwargs["pk"]).bets.select_related("backs")


class TablePost(PostView):
    rows = Table
    tell = post_of


class TableProof(ProofView):
    rows = Table

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if "pk" in self.kwargs:  # the schema is drawn up with none
            table = get_object_or_404(Table, pk=self.kwargs["pk"])
            access.require_proof_shown(Viewer.of(request).member, table)


class Players(ListAPIView[Patron]):
    queryset = records()
    serializer_class = serializers.TavernPlayerSerializer


class OnePlayer(RetrieveAPIView[Patron]):
    queryset = records()
    serializer_class = serializers.TavernPlayerSerializer


class Tournaments(ListAPIView[Tournament]):
    queryset = Tournament.objects.all()
    serializer_class = serializers.TournamentSerializer


class OneTournament(RetrieveAPIView[Tournament]):
    queryset = Tournament.objects.all()
    serializer_class = serializers.TournamentDetailSerializer


class Odds(APIView):
    """The exact chances of one split against another, under the house rules."""

    @extend_schema(
        parameters=[serializers.RabanOddsQuery], responses=serializers.RabanOddsSerializer
    )
    def get(self, request: Request) -> Response:
        require_odds_shown()
        form = PracticeForm(request.query_params)
        form.fields["mine"].required = True
        if not form.is_valid() or not (answer := form.own_answer()):
            raise ValidationError({name: [*map(str, found)] for name, found in form.errors.items()})
        first, second, draw = answer.chances
        return Response({"wins": [first, second], "draw": draw})
