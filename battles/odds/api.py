from dataclasses import asdict
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles.access import visible_topics
from battles.odds.limits import MAX_BYTES, SandboxThrottle, require_within_limits
from battles.odds.outlook import Outlook
from battles.odds.positions import Positions
from battles.odds.reckoning import SANDBOX, Position, reckon
from battles.odds.walls import breach_outlook, wall_of
from battles.scenarios.battle import BattleScenario
from battles.scenarios.files import parse_scenario
from battles.scenarios.siege import BreachScenario
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.core.files import decode, parse_json
from warroom.web.paging import MAX_ID
from warroom.world.access import require_odds_shown


class BandSerializer(serializers.Serializer[Any]):
    least = serializers.IntegerField()
    most = serializers.IntegerField()
    chance = serializers.FloatField()


class OddsSerializer(serializers.Serializer[Any]):
    """A breach has none of the optional keys."""

    kind = serializers.CharField(help_text="field, naval, archery or breach.")
    attacker = serializers.FloatField()
    defender = serializers.FloatField()
    draw = serializers.FloatField()
    method = serializers.CharField(help_text="exact or simulated.")
    margin = serializers.FloatField(help_text="Of a simulated chance; 0 if exact.")
    after_turn = serializers.IntegerField(required=False, help_text="The turns already played.")
    expected_turns = serializers.FloatField(required=False, help_text="Still to be played.")
    expected_standing = serializers.DictField(
        child=serializers.FloatField(), required=False, help_text="At the end, by side."
    )
    losses = serializers.DictField(
        child=BandSerializer(many=True), required=False, help_text="Still to come, by side."
    )
    retreat_at = serializers.DictField(
        child=serializers.IntegerField(), required=False, help_text="The orders that were counted."
    )
    retreat_at_morale = serializers.DictField(
        child=serializers.IntegerField(), required=False, help_text="Likewise, only by morale."
    )


class EngagementQuery(serializers.Serializer[Any]):
    engagement = serializers.IntegerField(min_value=1, max_value=MAX_ID, required=False)


class TopicOdds(APIView):
    @extend_schema(
        operation_id="topic-odds", parameters=[EngagementQuery], responses=OddsSerializer
    )
    @method_decorator(never_cache)
    def get(self, request: Request, pk: int) -> Response:
        """The odds as the caller may see them; for a decided battle, those that it began with.

        Without `engagement`, a siege gives the chance that its next assault breaches the wall.
        """
        require_odds_shown()
        topic = get_object_or_404(visible_topics(Viewer.of(request)), pk=pk)
        query = EngagementQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        number = query.validated_data.get("engagement")
        if topic.castle_id and number is None:
            return _answer(breach_outlook(topic.rules, wall_of(topic), topic.rulings))
        fight = get_object_or_404(topic.engagements, number=number or 1)
        if fight.wall_data:
            return _answer(breach_outlook(fight.rules, fight.wall, fight.rulings))
        if not fight.nature.has_turns:
            raise Refusal("no_odds", f"{fight.name} has no odds. Battles and assaults do.")
        positions = Positions(fight, Viewer.of(request))
        return _answer(positions.outlook(positions.headline), positions.headline)


class ScenarioOdds(APIView):
    throttle_classes = [SandboxThrottle]

    @extend_schema(
        operation_id="scenario-odds",
        request={"application/json": {"type": "object", "additionalProperties": True}},
        responses=OddsSerializer,
    )
    def post(self, request: Request) -> Response:
        """The odds of a scenario, as in a scenario file. It needs no token and changes nothing."""
        require_odds_shown()
        scenario = parse_scenario(_body(request))
        if isinstance(scenario, BreachScenario):
            return _answer(breach_outlook(scenario.rules, scenario.wall(), scenario.rulings))
        if not isinstance(scenario, BattleScenario):
            raise Refusal("no_odds", "Only field, naval, archery and breach scenarios have odds.")
        tally = scenario.tally()
        require_within_limits(tally)
        rules = scenario.rules
        position = Position.under(rules, tally, rules.start(tally), scenario.standing_orders())
        return _answer(reckon(position, scope=SANDBOX), position)


def _body(request: Request) -> object:
    """Read as a scenario file is, so that the two accept the same."""
    content = request.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise Refusal("past_limit", f"A scenario may be {MAX_BYTES:,} bytes at most.", status=413)
    return parse_json(decode(content))


def _answer(outlook: Outlook, position: Position | None = None) -> Response:
    odds: dict[str, object] = {
        "kind": position.tally.kind if position else "breach",
        **{str(result): chance for result, chance in outlook.chances.items()},
        "method": outlook.method,
        "margin": outlook.margin,
    }
    if position:
        odds |= {
            "after_turn": position.state.turns_played,
            "expected_turns": outlook.turns,
            "expected_standing": {it.side: it.survivors for it in outlook.sides},
            "losses": {it.side: [asdict(band) for band in it.losses] for it in outlook.sides},
            "retreat_at": position.retreat_at,
        }
        if position.rules.has_morale:
            odds["retreat_at_morale"] = position.retreat_at_morale
    return Response(OddsSerializer(odds).data)
