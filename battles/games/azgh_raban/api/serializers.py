from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from battles.games.azgh_raban import access
from battles.games.azgh_raban.models import (
    Bet,
    ChatLine,
    Entrant,
    Fixture,
    Patron,
    Seat,
    Table,
    Tournament,
)
from battles.games.azgh_raban.scenario import Summary, summary_of
from battles.games.azgh_raban.selectors.records import brands_of
from battles.games.azgh_raban.selectors.tournaments import standings_of
from battles.games.azgh_raban.selectors.waiting import awaited
from warroom.accounts.viewer import Viewer


class SeatSerializer(serializers.ModelSerializer[Seat]):
    player = serializers.IntegerField(source="patron_id")
    pools = serializers.SerializerMethodField(
        help_text="Null for all but the player and the judicator, until the game is over, "
        "or for a day longer if a typed game ended early."
    )
    seal = serializers.CharField(allow_blank=True, help_text="The commitment to the split.")
    rolls = serializers.ListField(child=serializers.IntegerField())

    class Meta:
        model = Seat
        fields = ["number", "player", "name", "is_dwarf", "is_coward", "pools", "seal", "rolls"]

    def get_pools(self, seat: Seat) -> list[int] | None:
        member = Viewer.of(self.context["request"]).member
        return seat.pools if access.hears_split(member, seat) else None


class TavernTableSerializer(serializers.ModelSerializer[Table]):
    judicator = serializers.CharField(
        source="judicator_name", allow_blank=True, help_text="Empty for the house's own."
    )
    round = serializers.IntegerField(help_text="The one that is being played, or is next.")
    seats = SeatSerializer(source="pair", many=True)
    waits_for = serializers.SerializerMethodField()
    game = serializers.SerializerMethodField(help_text="As far as it has been announced.")
    commitment = serializers.CharField()

    class Meta:
        model = Table
        fields = [
            *("id", "state", "revision", "round", "waits_for", "judicator", "is_typed"),
            *("is_knock_out", "durins_beard", "seats", "game", "commitment", "moved_at"),
        ]

    def get_waits_for(self, table: Table) -> str:
        return str(awaited(table) or "")

    def get_game(self, table: Table) -> Summary:
        return summary_of(table.game)


class BetSerializer(serializers.ModelSerializer[Bet]):
    backs = serializers.IntegerField(source="backs.number", help_text="A seat's number.")

    class Meta:
        model = Bet
        fields = ["id", "backs", "stake", "maker", "taker", "winner", "state"]


class ChatLineSerializer(serializers.ModelSerializer[ChatLine]):
    class Meta:
        model = ChatLine
        fields = ["id", "kind", "name", "text", "at"]


class TavernPlayerSerializer(serializers.ModelSerializer[Patron]):
    won = serializers.IntegerField()
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()
    perfect_strikes = serializers.IntegerField()
    durins_beards = serializers.IntegerField()
    binaskaths = serializers.IntegerField()
    refusals = serializers.IntegerField()
    brands = serializers.SerializerMethodField()

    class Meta:
        model = Patron
        fields = [
            *("id", "name", "kind", "coins", "is_barred", "won", "drawn", "lost"),
            *("perfect_strikes", "durins_beards", "binaskaths", "refusals", "brands"),
        ]

    def get_brands(self, patron: Patron) -> list[str]:
        return brands_of(patron)


class TournamentSerializer(serializers.ModelSerializer[Tournament]):
    judicator = serializers.CharField(source="judicator_name", allow_blank=True)

    class Meta:
        model = Tournament
        fields = ["id", "name", "kind", "state", "judicator", "is_typed", "champion"]


class EntrantSerializer(serializers.ModelSerializer[Entrant]):
    player = serializers.IntegerField(source="patron_id")

    class Meta:
        model = Entrant
        fields = ["id", "player", "name", "is_dwarf", "lot", "is_coward", "has_withdrawn"]


class FixtureSerializer(serializers.ModelSerializer[Fixture]):
    class Meta:
        model = Fixture
        fields = ["stage", "slot", "first", "second", "table", "winner", "is_done"]


class StandingSerializer(serializers.Serializer[Any]):
    entrant = serializers.IntegerField()
    won = serializers.IntegerField()
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()
    points = serializers.IntegerField()
    points_among_level = serializers.IntegerField()
    round_difference = serializers.IntegerField()


class TournamentDetailSerializer(TournamentSerializer):
    entrants = EntrantSerializer(many=True)
    fixtures = FixtureSerializer(many=True)
    standings = serializers.SerializerMethodField(help_text="Of a round robin, the leader first.")

    class Meta(TournamentSerializer.Meta):
        fields = [*TournamentSerializer.Meta.fields, "entrants", "fixtures", "standings"]

    @extend_schema_field(StandingSerializer(many=True))
    def get_standings(self, tournament: Tournament) -> Any:
        if tournament.is_knock_out or not tournament.fixtures.exists():
            return []
        rows = [{"entrant": it.pk, **vars(standing)} for it, standing in standings_of(tournament)]
        return StandingSerializer(rows, many=True).data


class RabanOddsQuery(serializers.Serializer[Any]):
    mine = serializers.CharField(help_text="A split, such as 20-40-40.")
    theirs = serializers.CharField()
    i_am_dwarf = serializers.BooleanField(required=False)
    i_am_coward = serializers.BooleanField(required=False)
    they_are_dwarf = serializers.BooleanField(required=False)
    they_are_coward = serializers.BooleanField(required=False)


class RabanOddsSerializer(serializers.Serializer[Any]):
    wins = serializers.ListField(child=serializers.FloatField(), help_text="Mine, then theirs.")
    draw = serializers.FloatField()
