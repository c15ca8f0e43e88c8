from datetime import datetime
from functools import cached_property
from typing import Any, TypedDict

from rest_framework import serializers

from ledgers.models import (
    CastleDay,
    Character,
    Deal,
    Entry,
    Good,
    House,
    Movement,
    Petition,
    Place,
    Price,
    Road,
    Skill,
    Stop,
)
from ledgers.selectors.ledgers import Ledger, ledgers_of
from ledgers.selectors.own_columns import NoteReader
from ledgers.selectors.skills import Fitness
from warroom.accounts.viewer import Viewer
from warroom.web.schema import PlainData
from warroom.world.dates import Almanac
from warroom.world.models import World


def _reader_for(serializer: serializers.BaseSerializer[Any]) -> NoteReader:
    request = serializer.context.get("request")
    return NoteReader(Viewer.of(request) if request else Viewer())


class LedgerListSerializer(serializers.ListSerializer[House]):
    def to_representation(self, houses: Any) -> list[Any]:
        return ledgers_of(houses, _reader_for(self))


class LedgerSerializer(PlainData[House]):
    """A House's `men` are all who are raised and free, garrisons included."""

    shape = Ledger

    class Meta:
        list_serializer_class = LedgerListSerializer

    def to_representation(self, house: House) -> Any:
        return ledgers_of([house], _reader_for(self))[0]


def slug_of(source: str) -> serializers.CharField:
    return serializers.CharField(source=f"{source}.slug", allow_null=True, read_only=True)


def name_of(source: str) -> serializers.CharField:
    return serializers.CharField(source=f"{source}.name", allow_null=True, read_only=True)


class EntrySerializer(serializers.ModelSerializer[Entry]):
    house = slug_of("house")
    holding = name_of("force")
    captives_of = slug_of("of_house")
    cause = serializers.CharField(source="posting.cause")
    cause_url = serializers.CharField(source="about_url", allow_blank=True)
    reason = serializers.CharField(source="why", allow_blank=True)
    detail = serializers.CharField(source="told", allow_blank=True, required=False)
    actor = serializers.CharField(source="posting.actor_name", allow_blank=True)
    at = serializers.DateTimeField(source="posting.at")
    world_date = serializers.CharField(required=False, help_text="Only if there is a calendar.")

    class Meta:
        model = Entry
        fields = [
            *("seq", "at", "house", "force", "holding", "resource", "captives_of", "change"),
            *("balance", "detail", "toll", "posting", "cause", "cause_url", "reason", "actor"),
            "world_date",
        ]

    @cached_property
    def _almanac(self) -> Almanac:
        return World.load().almanac

    def to_representation(self, entry: Entry) -> dict[str, Any]:
        data = super().to_representation(entry)
        if self._almanac.is_on:
            data["world_date"] = self._almanac.in_words(entry.posting.at)
        return data


class StopSerializer(serializers.ModelSerializer[Stop]):
    place = name_of("place")
    place_id = serializers.IntegerField()
    passes_at = serializers.DateTimeField(
        allow_null=True, help_text="While it is on its way there."
    )

    class Meta:
        model = Stop
        fields = ["place", "place_id", "is_passed", "passes_at"]


class MovementSerializer(serializers.ModelSerializer[Movement]):
    house = slug_of("force.house")
    force_name = name_of("force")
    origin = name_of("origin")
    destination = name_of("destination")
    asked_by = serializers.CharField(source="actor_name", allow_blank=True)
    asked_at = serializers.DateTimeField(source="at")
    stops = StopSerializer(many=True)

    class Meta:
        model = Movement
        fields = [
            *("id", "state", "house", "force", "force_name", "men", "ships", "manifest"),
            *("origin", "destination", "is_retreat", "arrives_at", "asked_by", "asked_at"),
            *("note", "thread_url", "decided_by", "reason", "route", "recall_asked_at"),
            *("route_days", "stops", "accepted_by_site"),
        ]


class Rounded(serializers.IntegerField):
    def to_representation(self, value: float) -> int:
        return round(value)


class PlaceSerializer(serializers.ModelSerializer[Place]):
    region = name_of("region")
    region_id = serializers.IntegerField()
    across = Rounded(allow_null=True, required=False, help_text="From 0, west, to 100, east.")
    down = Rounded(allow_null=True, required=False, help_text="From 0, north, to 100, south.")
    spot = serializers.ListField(
        child=serializers.FloatField(), allow_null=True, required=False, help_text="Both, exactly."
    )

    class Meta:
        model = Place
        fields = [
            "id",
            "name",
            "region",
            "region_id",
            "terrain",
            "ground",
            "across",
            "down",
            "spot",
        ]


class SkillSerializer(serializers.ModelSerializer[Skill]):
    is_standard = serializers.BooleanField(help_text="Contests read it, so it cannot be removed.")

    class Meta:
        model = Skill
        fields = ["slug", "name", "cap", "is_standard"]


class RatingLine(TypedDict):
    rating: int
    today: int


class InjuryLine(TypedDict):
    id: int
    is_maiming: bool
    penalty: int
    heals_after: int | None
    heals_at: datetime | None


class CharacterSerializer(serializers.ModelSerializer[Character]):
    house = slug_of("house")
    player: Any = serializers.CharField(source="player.username", allow_null=True)
    place = name_of("whereabouts")
    url = serializers.CharField(source="get_absolute_url")
    portrait = serializers.CharField(source="portrait_url", allow_null=True)
    skills = serializers.SerializerMethodField(help_text="By slug. `today` is less injuries.")
    injuries = serializers.SerializerMethodField(
        help_text="Those that count today. A wound heals when the day `heals_after` ends."
    )
    notes = serializers.SerializerMethodField(help_text="Staff's own columns, by name.")

    class Meta:
        model = Character
        fields = [
            *("id", "name", "house", "player", "state", "title", "is_dwarf", "force", "place"),
            *("url", "portrait", "skills", "injuries", "notes"),
        ]

    @cached_property
    def _fitness(self) -> Fitness:
        return Fitness()

    @cached_property
    def _reader(self) -> NoteReader:
        return _reader_for(self)

    def get_notes(self, character: Character) -> dict[str, str]:
        return self._reader.by_name(character)

    def get_skills(self, character: Character) -> dict[str, RatingLine]:
        ratings = self._fitness.ratings(character)
        return {it.skill.slug: RatingLine(rating=it.rating, today=it.today) for it in ratings}

    def get_injuries(self, character: Character) -> list[InjuryLine]:
        return [
            InjuryLine(
                id=it.injury.pk,
                is_maiming=it.injury.is_maiming,
                penalty=it.injury.penalty,
                heals_after=it.injury.heals_after,
                heals_at=it.heals_at,
            )
            for it in self._fitness.injuries(character)
        ]


class ClockSerializer(serializers.ModelSerializer[World]):
    day_length = serializers.SerializerMethodField(help_text="In seconds.")
    is_held = serializers.BooleanField()
    is_catching_up = serializers.BooleanField()
    is_late = serializers.BooleanField()

    class Meta:
        model = World
        fields = [
            *("day", "next_day_at", "day_length", "time_zone", "weekdays_off", "dates_off"),
            *("paused_at", "is_held", "is_catching_up", "last_ran_at", "is_late"),
        ]

    def get_day_length(self, world: World) -> int:
        return int(world.day_length.total_seconds())


class GoodSerializer(serializers.ModelSerializer[Good]):
    class Meta:
        model = Good
        fields = ["slug", "name", "use", "bonus", "shares_losses"]


class PriceSerializer(serializers.ModelSerializer[Price]):
    class Meta:
        model = Price
        fields = ["resource", "gold", "lot"]


class CastleDaySerializer(serializers.ModelSerializer[CastleDay]):
    due_at = serializers.DateTimeField(source="day.due_at")

    class Meta:
        model = CastleDay
        fields = ["day", "due_at", "garrison", "food", "gold", "is_hungry"]


class DealSerializer(serializers.ModelSerializer[Deal]):
    proposer = slug_of("proposer")
    partner = slug_of("partner")
    gives = serializers.JSONField(source="gives_data")
    asks = serializers.JSONField(source="asks_data")

    class Meta:
        model = Deal
        fields = ["id", "state", "proposer", "partner", "gives", "asks", "summary", "text", "at"]


class PetitionSerializer(serializers.ModelSerializer[Petition]):
    house = slug_of("house")

    class Meta:
        model = Petition
        fields = ["id", "kind", "state", "house", "force", "men", "summary", "reason", "at"]


class RoadSerializer(serializers.ModelSerializer[Road]):
    class Meta:
        model = Road
        fields = ["id", "start", "end", "by_sea", "days"]
