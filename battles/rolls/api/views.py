from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView, RetrieveAPIView
from rest_framework.permissions import IsAuthenticated, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles.reports.proven import PostView, ProofView
from battles.rolls.access import visible_rolls
from battles.rolls.actions.rolling import MakeRoll
from battles.rolls.api import serializers
from battles.rolls.models import OutcomeTable, Roll
from battles.rolls.reports import post_of
from battles.rolls.selectors import listed_rolls
from battles.rolls.views import record_asked_for
from warroom.accounts.viewer import signed_in
from warroom.web.api import WholeNumberFilter
from warroom.web.endpoints import poster
from warroom.web.visible import as_seen

_TABLES = OutcomeTable.objects.select_related("outcomes").defer("text")
_gives_a_series = extend_schema(
    parameters=[serializers.RollSeriesQuery], responses=serializers.RollSeriesSerializer
)


class RollFilter(filters.FilterSet):
    member = filters.CharFilter("actor_name", label="A username")
    table = WholeNumberFilter("table_id")
    topic = WholeNumberFilter("topic_id")
    post = WholeNumberFilter("post_id", label="Only those made in this post of a parley")


class Rolls(ListAPIView[Roll]):
    get_queryset = as_seen(listed_rolls)
    serializer_class = serializers.FreeRollSerializer
    filterset_class = RollFilter
    permission_classes = [IsAuthenticatedOrReadOnly]

    post = poster(MakeRoll, creates=serializers.FreeRollSerializer)


class OneRoll(RetrieveAPIView[Roll]):
    get_queryset = as_seen(visible_rolls)
    serializer_class = serializers.FreeRollSerializer


class RollPost(PostView):
    rows = visible_rolls
    tell = post_of


class RollProof(ProofView):
    rows = visible_rolls


class MemberSeries(APIView):
    """How far a member's rolls have come, and the commitment for their next."""

    @_gives_a_series
    def get(self, request: Request, pk: int) -> Response:
        return _series(request, pk)


class OwnSeries(APIView):
    """The number and the commitment of your own next roll."""

    permission_classes = [IsAuthenticated]

    @_gives_a_series
    def get(self, request: Request) -> Response:
        return _series(request, signed_in(request).pk)


class Tables(ListAPIView[OutcomeTable]):
    queryset = _TABLES
    serializer_class = serializers.OutcomeTableSerializer


class OneTable(RetrieveAPIView[OutcomeTable]):
    queryset = _TABLES
    serializer_class = serializers.OutcomeTableSerializer


def _series(request: Request, member_id: int) -> Response:
    record = record_asked_for(request, member_id)
    return Response(serializers.RollSeriesSerializer(record, context={"request": request}).data)
