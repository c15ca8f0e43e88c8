from typing import Any, TypedDict

from rest_framework import serializers

from battles.reports.beacons import beacon_field
from battles.tourneys.models import Duel, Event, PlayedMatch, Tourney
from battles.tourneys.selectors.fitness import bout_of, chances_in
from battles.tourneys.selectors.programme import Programme
from warroom.accounts.viewer import Viewer


class DuelSerializer(serializers.ModelSerializer[Duel]):
    names = serializers.ListField(child=serializers.CharField(), help_text="The challenger first.")

    class Meta:
        model = Duel
        fields = [
            *("id", "state", "challenger", "opponent", "names", "stakes", "at_once", "winner"),
            *("outcome", "at", "ended_at"),
        ]


class DuelDetailSerializer(DuelSerializer):
    skills = serializers.SerializerMethodField()
    stamina = serializers.ListField(child=serializers.IntegerField())
    wins = serializers.SerializerMethodField(help_text="Each one's exact chance, from here.")
    next_round = serializers.IntegerField()
    rounds = serializers.JSONField(source="rounds_data")
    commitment = serializers.CharField()
    secret = serializers.CharField(source="revealed_secret", allow_null=True)
    digest = serializers.CharField(allow_null=True)
    beacon = beacon_field()

    class Meta(DuelSerializer.Meta):
        fields = [
            *DuelSerializer.Meta.fields,
            *("words", "skills", "stamina", "wins", "next_round", "rounds"),
            *("commitment", "secret", "digest", "beacon"),
        ]

    def get_skills(self, duel: Duel) -> list[int]:
        return [it.skill for it in bout_of(duel).entrants]

    def get_wins(self, duel: Duel) -> list[float] | None:
        return list(chances_in(duel) or ()) or None


class TourneyEventSerializer(serializers.ModelSerializer[Event]):
    class Meta:
        model = Event
        fields = ["kind", "stakes", "prize", "second_prize", "stages", "stages_played"]


class TourneySerializer(serializers.ModelSerializer[Tourney]):
    place: Any = serializers.CharField(source="place.name")
    host: Any = serializers.CharField(source="host.slug", allow_null=True)
    good: Any = serializers.CharField(source="good.slug")
    round_every = serializers.SerializerMethodField(help_text="In seconds. None is all at once.")
    next_round = serializers.IntegerField()
    events = TourneyEventSerializer(many=True)

    class Meta:
        model = Tourney
        fields = [
            *("id", "name", "state", "place", "host", "good", "events", "closes_at"),
            *("round_every", "next_round", "due_at", "outcome", "ended_at"),
        ]

    def get_round_every(self, tourney: Tourney) -> int | None:
        return int(tourney.round_every.total_seconds()) if tourney.round_every else None


class EntryData(TypedDict):
    event: str
    lot: int | None
    has_withdrawn: bool
    out_in: int | None
    harm: str
    place: int | None
    won: int


class EntrantData(TypedDict):
    id: int
    name: str
    character: int | None  # None for a guest, and for one whom the caller may not know
    is_masked: bool
    entries: list[EntryData]


class TourneyDetailSerializer(TourneySerializer):
    entrants = serializers.SerializerMethodField()
    commitment = serializers.CharField()
    secret = serializers.CharField(source="revealed_secret", allow_null=True)
    digest = serializers.CharField(allow_null=True)
    beacon = beacon_field()

    class Meta(TourneySerializer.Meta):
        fields = [
            *TourneySerializer.Meta.fields,
            *("words", "entrants", "commitment", "secret", "digest", "beacon"),
        ]

    def get_entrants(self, tourney: Tourney) -> list[EntrantData]:
        programme = Programme(tourney, Viewer.of(self.context["request"]))
        known = {pk: it.pk for pk, it in programme.characters.items()}
        return [
            EntrantData(
                id=entrant.pk,
                name=entrant.name,
                character=known.get(entrant.pk),
                is_masked=entrant.is_masked,
                entries=[
                    EntryData(
                        event=it.event.kind,
                        lot=it.lot,
                        has_withdrawn=it.has_withdrawn,
                        out_in=it.out_in,
                        harm=it.harm,
                        place=it.place,
                        won=it.won,
                    )
                    for it in entrant.entries.all()
                ],
            )
            for entrant in programme.entrants
        ]


class TourneyMatchSerializer(serializers.ModelSerializer[PlayedMatch]):
    event: Any = serializers.CharField(source="event.kind")
    match = serializers.JSONField(source="data", help_text="As the proof has it.")

    class Meta:
        model = PlayedMatch
        fields = ["number", "event", "stage", "slot", "winner", "words", "match"]
