from dataclasses import asdict
from functools import cached_property
from typing import Any, TypedDict, cast

from rest_framework import serializers
from rest_framework.fields import SkipField

from battles.api.champions import ParleyDuelSerializer
from battles.models import Command, Engagement, Offer, Order, Party, Topic, Turn, War
from battles.reports.beacons import beacon_field
from battles.rules.sides import Side
from battles.selectors.confirming import changes_since_seen
from battles.selectors.pace import Pace
from battles.selectors.sealed import sealed_orders
from battles.selectors.sieges import Prospect, Siege
from battles.selectors.waiting import houses_to_agree, unconfirmed_sides
from battles.selectors.wars import WarToll, toll_of
from warroom.accounts.viewer import Viewer


class BySide(TypedDict):
    attacker: int
    defender: int


class MoraleField(serializers.DictField):
    """Left out of the answer, except in a battle by morale."""

    child = serializers.IntegerField()

    def __init__(self, source: str) -> None:
        super().__init__(source=source, required=False, help_text="Only in a battle by morale.")

    def get_attribute(self, instance: Any) -> Any:
        stored = super().get_attribute(instance) or {}
        if "morale" not in stored:
            raise SkipField
        return stored["morale"]


class PartySerializer(serializers.ModelSerializer[Party]):
    captain: Any = serializers.CharField(source="captain.username", allow_null=True)

    class Meta:
        model = Party
        fields = ["side", "name", "captain", "royal"]


class TopicSerializer(serializers.ModelSerializer[Topic]):
    url = serializers.CharField(source="get_absolute_url")
    place: Any = serializers.CharField(source="place.name")
    place_id = serializers.IntegerField()
    sides = PartySerializer(source="parties", many=True)
    opened_at = serializers.DateTimeField(source="at")
    follows: Any = serializers.SerializerMethodField(help_text="Null too if that topic is hidden.")

    class Meta:
        model = Topic
        fields = [
            *("id", "kind", "state", "title", "url", "thread_url", "place", "place_id", "sides"),
            *(
                "result",
                "outcome",
                "opened_at",
                "finished_at",
                "castle",
                "days",
                "war",
                "follows",
                "is_hidden",
            ),
        ]

    def get_follows(self, topic: Topic) -> int | None:
        return topic.follows_id if topic.follows and not topic.follows.is_hidden else None


class CommandSerializer(serializers.ModelSerializer[Command]):
    name = serializers.CharField(source="character.name")

    class Meta:
        model = Command
        fields = ["id", "side", "character", "name", "consented_by", "has_left"]


class SealSerializer(serializers.ModelSerializer[Order]):
    class Meta:
        model = Order
        fields = ["side", "from_turn", "commitment"]


class EngagementSerializer(serializers.ModelSerializer[Engagement]):
    secret = serializers.CharField(
        source="revealed_secret", allow_null=True, help_text="Null until it is settled."
    )
    digest = serializers.CharField(allow_null=True)
    beacon = beacon_field()
    sealed_orders = SealSerializer(source="orders", many=True)
    next_turn = serializers.IntegerField()
    to_roll = serializers.SerializerMethodField(help_text="Whose captain's roll is next.")
    pauses = serializers.SerializerMethodField(
        help_text="For each side that the site rolls for, its seconds between turns."
    )
    plays_itself = serializers.SerializerMethodField(help_text="Only the clock is awaited.")
    asked = serializers.SerializerMethodField(help_text="Who must say whether they fight on.")
    own_orders = serializers.SerializerMethodField(help_text="Those that you may read.")
    tally_changes = serializers.SerializerMethodField(help_text="Since the version before.")
    tally = serializers.SerializerMethodField()
    tally_version = serializers.SerializerMethodField()
    awaiting_confirmation = serializers.SerializerMethodField()
    standing = serializers.SerializerMethodField()
    morale = MoraleField(source="state_data")
    commands = CommandSerializer(many=True)
    contest = serializers.JSONField(source="contest_data", allow_null=True)
    blow = serializers.JSONField(
        source="blow_data", allow_null=True, help_text="An assault or raid."
    )
    gods_coin = serializers.JSONField(source="fates_data")

    class Meta:
        model = Engagement
        fields = [
            *(
                "number",
                "kind",
                "occasion",
                "stage",
                "outcome",
                "rules_system",
                "rules_version",
                "typed_dice",
                "commitment",
            ),
            *("attacker_phrase", "defender_phrase", "secret", "tally", "tally_version"),
            *("awaiting_confirmation", "commands", "next_turn", "to_roll", "standing"),
            *("contest", "blow", "gods_coin", "revision", "digest", "sealed_orders"),
            *("pauses", "plays_itself", "asked", "own_orders", "tally_changes", "morale", "beacon"),
        ]

    def get_to_roll(self, engagement: Engagement) -> str:
        return Pace(engagement).to_roll or engagement.to_roll

    def get_pauses(self, engagement: Engagement) -> dict[str, int]:
        given = engagement.instructions.all()
        return {it.side: int(it.pause.total_seconds()) for it in given if it.pause is not None}

    def get_plays_itself(self, engagement: Engagement) -> bool:
        return Pace(engagement).plays_itself

    def get_asked(self, engagement: Engagement) -> list[Side]:
        return Pace(engagement).asked if engagement.is_open else []

    def get_own_orders(self, engagement: Engagement) -> list[dict[str, Any]]:
        seen = [asdict(it) for it in sealed_orders(Viewer.of(self.context["request"]), engagement)]
        for orders in seen:
            if not engagement.rules.has_morale:
                del orders["retreat_at_morale"]
        return seen

    def get_tally_changes(self, engagement: Engagement) -> list[str]:
        is_awaited = engagement.state_data and engagement.stage == "tally"
        return changes_since_seen(engagement) if is_awaited else []

    def get_tally(self, engagement: Engagement) -> dict[str, Any] | None:
        return engagement.tally_version.tally_data if engagement.state_data else None

    def get_tally_version(self, engagement: Engagement) -> int | None:
        return engagement.tally_version.version if engagement.state_data else None

    def get_awaiting_confirmation(self, engagement: Engagement) -> list[Side]:
        return (
            unconfirmed_sides(engagement)
            if engagement.state_data and engagement.stage == "tally"
            else []
        )

    def get_standing(self, engagement: Engagement) -> BySide | None:
        if not engagement.state_data:
            return None
        standing = engagement.state.standing
        return BySide(attacker=standing["attacker"], defender=standing["defender"])


class OfferSerializer(serializers.ModelSerializer[Offer]):
    attacker_house: Any = serializers.SlugRelatedField("slug", read_only=True, allow_null=True)
    defender_house: Any = serializers.SlugRelatedField("slug", read_only=True, allow_null=True)
    awaits = serializers.SerializerMethodField(
        help_text="The Houses whose holders must agree before the captain can accept."
    )
    duel = ParleyDuelSerializer(source="*", required=False)

    class Meta:
        model = Offer
        fields = [
            *("id", "side", "state", "outcome", "stakes", "text", "promises_text", "at"),
            *("attacker_house", "defender_house", "awaits", "duel"),
        ]

    def to_representation(self, offer: Offer) -> dict[str, Any]:
        data = super().to_representation(offer)
        if not offer.duel_stakes:
            del data["duel"]
        return data

    def get_awaits(self, offer: Offer) -> list[str]:
        return [house.slug for house in houses_to_agree(offer)]


class TopicDetailSerializer(TopicSerializer):
    engagements = EngagementSerializer(many=True)
    offers = OfferSerializer(many=True)
    next_commitment = serializers.CharField(help_text="Of the next engagement's secret.")
    prospect = serializers.SerializerMethodField(help_text="For a siege's defender and staff.")

    class Meta(TopicSerializer.Meta):
        fields = [
            *TopicSerializer.Meta.fields,
            "engagements",
            "offers",
            "next_commitment",
            "prospect",
        ]

    def get_prospect(self, topic: Topic) -> Prospect | None:
        return Siege(topic).prospect(Viewer.of(self.context["request"])) if topic.is_siege else None


class TurnSerializer(serializers.ModelSerializer[Turn]):
    topic = serializers.IntegerField(source="engagement.topic_id")
    engagement: Any = serializers.IntegerField(source="engagement.number")
    first = serializers.CharField(source="record.first")
    winner = serializers.CharField(source="record.contest.winner")
    scores = serializers.DictField(source="record.contest.scores", child=serializers.IntegerField())
    standing = serializers.DictField(source="record.standing", child=serializers.IntegerField())
    morale = MoraleField(source="record_data")
    dice = serializers.ListField(source="record.dice", child=serializers.IntegerField())
    record = serializers.JSONField(source="record_data", help_text="Every bonus, loss and shot.")

    class Meta:
        model = Turn
        fields = [
            *("topic", "engagement", "number", "at", "first", "scores", "winner", "standing"),
            *("morale", "dice", "record"),
        ]


class WarSerializer(serializers.ModelSerializer[War]):
    first_houses: Any = serializers.SlugRelatedField("slug", many=True, read_only=True)
    second_houses: Any = serializers.SlugRelatedField("slug", many=True, read_only=True)
    topics: Any = serializers.SerializerMethodField()

    class Meta:
        model = War
        fields = [
            "id",
            "name",
            "story",
            "first_camp",
            "first_houses",
            "second_camp",
            "second_houses",
            "topics",
        ]

    @property
    def _viewer(self) -> Viewer:
        return Viewer.of(self.context["request"])

    def get_topics(self, war: War) -> list[int]:
        return [it.pk for it in war.seen_topics]  # type: ignore[attr-defined]


class WarDetailSerializer(WarSerializer):
    losses = serializers.SerializerMethodField(help_text="By House: dead, captured and ships.")
    fallen = serializers.SerializerMethodField()

    class Meta(WarSerializer.Meta):
        fields = [*WarSerializer.Meta.fields, "losses", "fallen"]

    @cached_property
    def _toll(self) -> WarToll:
        return toll_of(self._viewer, cast(War, self.instance))

    def get_losses(self, war: War) -> dict[str, dict[str, int]]:
        return {house.slug: asdict(toll) for house, toll in self._toll.by_house.items()}

    def get_fallen(self, war: War) -> list[str]:
        return [entry.detail for entry in self._toll.fallen]
