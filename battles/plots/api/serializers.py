from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from battles.plots import access
from battles.plots.models import Plot, Post, Seal
from battles.plots.selectors.scene import ShownOutcome, ShownStep, steps_shown
from battles.reports.beacons import beacon_field
from warroom.accounts.viewer import Viewer

_STATES = f"One of {', '.join(Plot.State.values)}."
_UNTOLD = "Until the reveal, all but its staff read played as sealed, and void as called_off."


class PlotSealSerializer(serializers.ModelSerializer[Seal]):
    seal = serializers.CharField(source="digest")
    state = serializers.SerializerMethodField(help_text=f"{_STATES} {_UNTOLD}")
    plot = serializers.SerializerMethodField(help_text="Null until it is revealed.")
    beacon = beacon_field("plot.beacon")

    class Meta:
        model = Seal
        fields = ["number", "seal", "at", "state", "plot", "beacon"]

    def get_state(self, seal: Seal) -> str:
        return access.state_listed(seal).value

    def get_plot(self, seal: Seal) -> int | None:
        return seal.plot_id if seal.plot.is_revealed else None


class PlotOutcomeSerializer(serializers.Serializer[ShownOutcome]):
    id = serializers.IntegerField(allow_null=True, help_text="While it can be edited.")
    totals = serializers.CharField()
    words = serializers.CharField()
    chance = serializers.FloatField(allow_null=True)
    ends_plot = serializers.BooleanField()
    effect = serializers.SerializerMethodField(help_text="As in the proof.")
    fell = serializers.BooleanField()

    def get_effect(self, outcome: ShownOutcome) -> dict[str, Any] | None:
        return outcome.effect.model_dump(mode="json") if outcome.effect else None


class PlotStepSerializer(serializers.Serializer[ShownStep]):
    id = serializers.IntegerField(allow_null=True, help_text="While it can be edited.")
    number = serializers.IntegerField()
    title = serializers.CharField()
    roll = serializers.CharField()
    skill_name = serializers.CharField(allow_blank=True)
    skill = serializers.IntegerField()
    outcomes = PlotOutcomeSerializer(many=True)
    rolled = serializers.SerializerMethodField(help_text="As in the proof.")
    result = serializers.CharField(
        allow_blank=True, help_text="What came of its effect, unless that is in a hidden ledger."
    )

    def get_rolled(self, step: ShownStep) -> dict[str, Any] | None:
        return step.rolled.model_dump(mode="json") if step.rolled else None


class PlotSerializer(serializers.ModelSerializer[Plot]):
    plotter = serializers.CharField(source="plotter.username")
    agent = serializers.CharField(source="agent.name", allow_null=True)
    target_house = serializers.CharField(source="target_house.slug", allow_null=True)
    target_character = serializers.CharField(source="target_character.name", allow_null=True)
    state = serializers.SerializerMethodField(help_text=f"{_STATES} {_UNTOLD}")
    seal = serializers.SerializerMethodField(help_text="Its number on the public list.")

    class Meta:
        model = Plot
        fields = [
            *("id", "title", "plotter", "agent", "target_house", "target_character"),
            *("state", "seal", "commitment", "opened_at", "revealed_at", "digest"),
        ]

    def get_state(self, plot: Any) -> str:
        return access.state_told(plot, is_runner=plot.is_run).value

    def get_seal(self, plot: Plot) -> int | None:
        return plot.seal.number if plot.was_sealed else None


class PlotDetailSerializer(PlotSerializer):
    version = serializers.SerializerMethodField(help_text="Of its steps. Only for its staff.")
    steps = serializers.SerializerMethodField(help_text="Only for its staff, until the reveal.")
    beacon = beacon_field()

    class Meta(PlotSerializer.Meta):
        fields = [*PlotSerializer.Meta.fields, "version", "steps", "beacon"]

    def get_version(self, plot: Any) -> int | None:
        return plot.version if plot.is_run else None

    @extend_schema_field(PlotStepSerializer(many=True))
    def get_steps(self, plot: Plot) -> Any:
        steps = steps_shown(Viewer.of(self.context["request"]), plot)
        return [PlotStepSerializer(it).data for it in steps]


class PlotPostSerializer(serializers.ModelSerializer[Post]):
    author = serializers.CharField(source="actor_name")

    class Meta:
        model = Post
        fields = ["author", "at", "body", "is_to_victim"]
