"""Reading contacts and declarations."""

from typing import Any, TypedDict

from django_filters import rest_framework as filters
from rest_framework import serializers
from rest_framework.generics import ListAPIView, RetrieveAPIView

from battles.models import Declaration
from battles.selectors.contacts import contact_places
from battles.selectors.declarations import Draft, listed_declarations, shown_sides
from ledgers.models import Force, Place
from warroom.accounts.viewer import Viewer
from warroom.web.api import WholeNumberFilter
from warroom.web.visible import as_seen


class StandingForceSerializer(serializers.ModelSerializer[Force]):
    house: Any = serializers.CharField(source="house.slug")
    men = serializers.IntegerField()
    ships = serializers.IntegerField()

    class Meta:
        model = Force
        fields = ["id", "name", "kind", "house", "men", "ships"]


class ContactSerializer(serializers.ModelSerializer[Place]):
    place = serializers.CharField(source="name")
    place_id = serializers.IntegerField(source="pk")
    houses = serializers.SerializerMethodField(help_text="By slug.")
    forces = StandingForceSerializer(many=True)

    class Meta:
        model = Place
        fields = ["place", "place_id", "houses", "forces"]

    def get_houses(self, place: Place) -> list[str]:
        return sorted({force.house.slug for force in place.forces.all()})


class Contacts(ListAPIView[Place]):
    """The places where forces of different Houses stand together, and are not all in topics."""

    get_queryset = as_seen(contact_places)
    serializer_class = ContactSerializer


class DeclarationSerializer(serializers.ModelSerializer[Declaration]):
    url = serializers.CharField(source="get_absolute_url")
    place: Any = serializers.CharField(source="place.name")
    place_id = serializers.IntegerField()
    attacker = serializers.CharField(source="force.house.slug")
    defender = serializers.CharField(source="target.house.slug")
    declared_by = serializers.CharField(source="actor_name")

    class Meta:
        model = Declaration
        fields = [
            *("id", "kind", "state", "url", "place", "place_id", "attacker", "defender"),
            *("declared_by", "at", "topic", "decided_by", "reason"),
        ]

    def to_representation(self, declaration: Declaration) -> dict[str, Any]:
        draft = Draft(declaration)
        now = {"state": draft.state.value, "reason": draft.reason}
        return super().to_representation(declaration) | now


class ProposedSide(TypedDict):
    side: str
    houses: list[str]
    forces: list[int]
    pledges: list[int]
    commanders: list[int]
    captain: str | None


class DeclarationDetailSerializer(DeclarationSerializer):
    sides = serializers.SerializerMethodField(help_text="As proposed. Empty unless it is pending.")

    class Meta(DeclarationSerializer.Meta):
        fields = [*DeclarationSerializer.Meta.fields, "sides"]

    def get_sides(self, declaration: Declaration) -> list[ProposedSide]:
        return [
            {
                "side": shown.side,
                "houses": list(dict.fromkeys(it.house.slug for it in shown.banners)),
                "forces": [force.pk for it in shown.banners for force in it.seen],
                "pledges": [it.pledge.pk for it in shown.banners if it.pledge],
                "commanders": [it.pk for it in shown.commanders],
                "captain": shown.captain.username if shown.captain else None,
            }
            for shown in shown_sides(Viewer.of(self.context["request"]), Draft(declaration))
        ]


class DeclarationFilter(filters.FilterSet):
    state = filters.ChoiceFilter(choices=Declaration.State.choices)
    place = WholeNumberFilter("place_id")


class Declarations(ListAPIView[Declaration]):
    get_queryset = as_seen(listed_declarations)
    serializer_class = DeclarationSerializer
    filterset_class = DeclarationFilter


class OneDeclaration(RetrieveAPIView[Declaration]):
    get_queryset = as_seen(listed_declarations)
    serializer_class = DeclarationDetailSerializer
