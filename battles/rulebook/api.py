from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles.rulebook.files import as_data, as_file
from battles.rulebook.realm import good_names
from warroom.world.models import World


class BonusInForceSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="Names it, to edit or remove it.")
    name = serializers.CharField()
    sentence = serializers.CharField()


class RulesInForceSerializer(serializers.Serializer[Any]):
    rules = serializers.DictField(help_text="Every setting by its name, and `bonuses`.")
    bonuses = BonusInForceSerializer(many=True, help_text="In the order of `rules.bonuses`.")
    seen = serializers.CharField(help_text="Changes whenever the rules do.")


class RulesFileSerializer(serializers.Serializer[Any]):
    format = serializers.CharField()
    version = serializers.IntegerField()
    title = serializers.CharField()
    rules = serializers.DictField()


class RulesInForce(APIView):
    """The house rules that a topic gets if it is opened now."""

    @extend_schema(operation_id="rules-in-force", responses=RulesInForceSerializer)
    def get(self, request: Request) -> Response:
        rules, goods = World.load().all_rulings, good_names()
        bonuses = [
            {"key": it.key, "name": it.name, "sentence": it.sentence(goods)} for it in rules.bonuses
        ]
        return Response({"rules": as_data(rules), "bonuses": bonuses, "seen": rules.fingerprint()})


class RulesAsFile(APIView):
    """The house rules, as `rules/load/` takes them in `file`."""

    @extend_schema(operation_id="rules-file", responses=RulesFileSerializer)
    def get(self, request: Request) -> Response:
        world = World.load()
        return Response(as_file(world.all_rulings, world.name))
