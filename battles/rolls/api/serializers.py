from typing import Any

from rest_framework import serializers

from battles.reports.beacons import beacon_field
from battles.rolls.models import OutcomeTable, Roll
from battles.rolls.selectors import Record, withheld_from
from warroom.accounts.viewer import Viewer


class HandfulSerializer(serializers.Serializer[Any]):
    notation = serializers.CharField()
    dice = serializers.ListField(child=serializers.IntegerField())
    dropped = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="The places, from 0, of those that do not count.",
    )


class FreeRollSerializer(serializers.ModelSerializer[Roll]):
    url = serializers.CharField(source="get_absolute_url")
    member = serializers.CharField(source="actor_name")
    member_id = serializers.IntegerField(source="actor_id")
    is_numbered_apart = serializers.BooleanField(help_text="It was made in a hidden topic.")
    made_together = serializers.ListField(
        child=serializers.IntegerField(), help_text="The ids of all the lines, with its own."
    )
    expression = serializers.CharField(source="rolled_data.expression")
    label: Any = serializers.CharField(source="rolled_data.label", allow_blank=True)
    handfuls = HandfulSerializer(source="rolled_data.handfuls", many=True)
    skill_adds = serializers.IntegerField(source="rolled_data.skill", help_text="It is in `total`.")
    total = serializers.IntegerField(
        source="rolled_data.total", allow_null=True, help_text="Null while it waits for the beacon."
    )
    outcome = serializers.CharField(source="rolled_data.outcome", allow_null=True)
    secret = serializers.CharField(source="revealed_secret", allow_null=True)
    beacon = beacon_field()

    class Meta:
        model = Roll
        fields = [
            *("id", "url", "member", "member_id", "number", "is_numbered_apart", "at"),
            *("made_together", "expression", "label", "handfuls", "total", "outcome"),
            *("character_name", "skill_name", "skill_adds", "table", "table_name", "topic", "post"),
            *("commitment", "secret", "next_commitment", "digest", "struck_by", "strike_reason"),
            "beacon",
        ]


class RollSeriesQuery(serializers.Serializer[Any]):
    topic = serializers.IntegerField(
        required=False, help_text="For the rolls that were made in this topic while it was hidden."
    )


class RollSeriesSerializer(serializers.Serializer[Record]):
    member = serializers.CharField(source="series.member.username")
    member_id = serializers.IntegerField(source="series.member_id")
    topic = serializers.IntegerField(source="series.topic_id", allow_null=True)
    url = serializers.CharField(source="series.get_absolute_url")
    next_number = serializers.IntegerField()
    next_commitment = serializers.CharField(help_text="The SHA-256 of the next roll's secret.")
    withheld = serializers.SerializerMethodField(
        help_text="The numbers of the rolls whose topics have since been hidden from you."
    )

    def get_withheld(self, record: Record) -> list[int]:
        rolls = withheld_from(Viewer.of(self.context["request"]), record.series)
        return list(rolls.values_list("number", flat=True))


class OutcomeRowSerializer(serializers.Serializer[Any]):
    up_to = serializers.IntegerField()
    outcome = serializers.CharField()


class OutcomeTableSerializer(serializers.ModelSerializer[OutcomeTable]):
    url = serializers.CharField(source="get_absolute_url")
    rows = OutcomeRowSerializer(source="outcomes.rows_data", many=True)

    class Meta:
        model = OutcomeTable
        fields = ["id", "name", "url", "dice", "rows"]
