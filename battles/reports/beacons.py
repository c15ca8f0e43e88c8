from rest_framework import serializers

from battles.models import Beacon


class BeaconSerializer(serializers.ModelSerializer[Beacon]):
    """The round of the drand beacon that goes into every die."""

    round = serializers.IntegerField(
        allow_null=True, help_text="Null until all that could sway the dice is fixed."
    )
    due_at = serializers.DateTimeField(allow_null=True)
    is_awaited = serializers.BooleanField(help_text="A move that needs a die gets 409 meanwhile.")

    class Meta:
        model = Beacon
        fields = ["round", "due_at", "is_awaited", "signature", "skipped_because"]


def beacon_field(source: str | None = None) -> BeaconSerializer:
    return BeaconSerializer(source=source, allow_null=True, read_only=True)
