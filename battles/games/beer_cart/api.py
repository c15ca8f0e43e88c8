from typing import Any, TypedDict

from django.shortcuts import get_object_or_404
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView, RetrieveAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles.games.beer_cart.models import Army, Match
from battles.games.beer_cart.options import Options, Place, options_for, place_of
from battles.games.beer_cart.page.drawing import Figure, figures_of
from battles.games.beer_cart.rules.deployment import standard_board
from battles.games.beer_cart.rules.geometry import INCH
from battles.games.beer_cart.rules.troops import SIDES
from battles.games.beer_cart.rules.victory import points_down
from battles.games.beer_cart.selectors import frames_of, listed_matches, post_of
from battles.reports.proven import PostView, ProofView
from warroom.web.schema import PlainData


class UnitData(TypedDict):
    id: str
    name: str
    side: int
    kind: str
    place: Place | None
    width: float
    depth: float
    dwarfs: dict[str, int]
    status: str


class AskData(TypedDict):
    side: int
    kind: str
    wounds: int
    options: list[Options]


class PositionData(TypedDict):
    units: list[UnitData]
    carts: list[Place]
    points_down: list[int]
    ask: AskData | None


class EventData(TypedDict):
    phase: int
    round: int
    side: int
    title: str
    text: str
    dice: list[int]
    rule: int | None


class LogData(TypedDict):
    results: list[EventData]
    next: str | None


class CartLogSerializer(PlainData[LogData]):
    shape = LogData


class CartArmySerializer(serializers.ModelSerializer[Army]):
    class Meta:
        model = Army
        fields = ["side", "name", "is_computer", "leaves_choices"]


class CartGameSerializer(serializers.ModelSerializer[Match]):
    armies = CartArmySerializer(source="pair", many=True, help_text="Red is side 0.")
    commitment = serializers.CharField()

    class Meta:
        model = Match
        fields = [
            *("id", "state", "revision", "armies", "stake", "mild_umpires", "runes", "round"),
            *("is_lesson", "rules_version", "waits_for", "how", "winner", "commitment", "moved_at"),
        ]


class CartGameDetailSerializer(CartGameSerializer):
    step = serializers.IntegerField(help_text="Send it back with the orders.")
    position = serializers.SerializerMethodField(help_text="In inches.")

    class Meta(CartGameSerializer.Meta):
        fields = [*CartGameSerializer.Meta.fields, "step", "position"]

    def get_position(self, match: Match) -> PositionData:
        game = match.replay() if match.has_begun else None
        board = game.board if game else standard_board()
        position = PositionData(
            units=list(map(_unit, figures_of(board))),
            carts=[place_of(it.box) for it in board.carts],
            points_down=[points_down(board, side) for side in SIDES],
            ask=None,
        )
        if game and not match.is_over and (ask := game.ask):
            options = options_for(board, ask)
            position["ask"] = AskData(
                side=ask.side, kind=ask.kind, wounds=ask.wounds, options=options
            )
        return position


def _unit(figure: Figure) -> UnitData:
    unit, box = figure.unit, figure.box
    return {
        "id": unit.id,
        "name": unit.name,
        "side": unit.side,
        "kind": unit.profile.kind,
        "place": place_of(box) if unit.slots else None,
        "width": 2 * box.half_width / INCH,
        "depth": 2 * box.half_depth / INCH,
        "dwarfs": figure.counts,
        "status": figure.status,
    }


class MatchFilter(filters.FilterSet):
    state = filters.ChoiceFilter(choices=Match.State.choices)


class Matches(ListAPIView[Match]):
    queryset = listed_matches()
    serializer_class = CartGameSerializer
    filterset_class = MatchFilter


class OneMatch(RetrieveAPIView[Match]):
    queryset = Match.objects.all()
    serializer_class = CartGameDetailSerializer


class Log(APIView):
    """Every roll so far, in one page."""

    @extend_schema(responses=CartLogSerializer)
    def get(self, request: Request, pk: int) -> Response:
        events: list[dict[str, Any]] = [
            {"phase": number, "round": frame.board.round, "side": frame.board.side}
            | {"title": frame.phase, **event._asdict()}
            for number, frame in enumerate(frames_of(get_object_or_404(Match, pk=pk)), 1)
            for event in frame.events
        ]
        return Response({"results": events, "next": None})


class MatchPost(PostView):
    rows = Match
    tell = post_of


class MatchProof(ProofView):
    rows = Match
