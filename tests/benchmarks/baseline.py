"""The usual way to serve ledgers: nested model serializers over `prefetch_related`."""

from collections import Counter

from django.db.models import Prefetch
from django.urls import path
from rest_framework import serializers
from rest_framework.generics import ListAPIView

from ledgers.models import Castle, Dragon, Force, Good, House
from ledgers.selectors.own_columns import NoteReader
from warroom import urls
from warroom.accounts.viewer import Viewer


def through(source, field=serializers.CharField):
    return field(source=source, allow_null=True)


class Holding(serializers.ModelSerializer):
    inventory = serializers.SerializerMethodField()

    def goods_in(self, force):
        return {slug: it for slug, it in force.amounts.items() if slug in self.context["goods"]}


class CastleSerializer(Holding):
    place = through("place.name")
    garrison = through("garrison.men", serializers.IntegerField)
    smallfolk = serializers.SerializerMethodField()
    besieged = through("garrison.is_besieged", serializers.BooleanField)

    class Meta:
        model = Castle
        fields = ["id", "name", "place", "siege_level", "garrison", "garrison_id", "smallfolk"]
        fields += ["besieged", "yields", "inventory"]

    def get_smallfolk(self, castle):
        return castle.garrison.amounts.get("smallfolk", 0)

    def get_inventory(self, castle):
        return self.goods_in(castle.garrison)


class ForceSerializer(Holding):
    place = through("place.name")
    busy_with = through("claim.label")

    class Meta:
        model = Force
        fields = ["id", "name", "kind", "place", "place_id", "aboard_id", "busy_with", "men"]
        fields += ["ships", "inventory"]

    def get_inventory(self, force):
        return self.goods_in(force)


class DragonSerializer(serializers.ModelSerializer):
    class Meta:
        model = Dragon
        fields = ["id", "name", "size", "state", "force_id"]


class LedgerSerializer(serializers.ModelSerializer):
    house = through("name")
    region = through("region.name")
    homeland = through("region.homeland", serializers.IntegerField)
    extinct = through("is_extinct", serializers.BooleanField)
    liege = through("liege.slug")
    dragons = DragonSerializer(source="living_dragons", many=True)
    castles = CastleSerializer(many=True)
    forces = ForceSerializer(source="in_the_field", many=True)

    class Meta:
        model = House
        fields = ["house", "slug", "region", "strength", "sea", "homeland", "dragons", "castles"]
        fields += ["forces", "levy_cap", "extinct", "liege", "tax_percent"]

    def to_representation(self, house):
        forces, goods = house.forces.all(), self.context["goods"]
        house.castles = [it.castle for it in forces if hasattr(it, "castle")]
        house.in_the_field = [it for it in forces if it.kind in ("army", "fleet")]
        held, captives = Counter(), Counter()
        for force in forces:
            held.update(force.amounts)
            captives.update({of.slug: men for of, men in force.captives.items()})
        return super().to_representation(house) | {
            "colours": [house.field_colour, house.charge_colour],
            "division": house.division,
            "sigil": house.sigil_url,
            "men": held["men"],
            "ships": held["ships"],
            "scorpions": sum(held[slug] for slug, use in goods.items() if use == "scorpion"),
            "inventory": {slug: held[slug] for slug in goods},
            "captives": captives,
            "levy_pool": held["levy"],
            "notes": self.context["reader"].by_name(house),
        }


class Ledgers(ListAPIView):
    serializer_class = LedgerSerializer
    queryset = House.objects.select_related("region", "liege").prefetch_related(
        Prefetch(
            "forces",
            Force.objects.filter(is_disbanded=False).select_related(
                "place", "claim", "castle__place", "castle__blockade"
            ),
        ),
        "forces__stocks__of_house",
        Prefetch("dragons", Dragon.objects.exclude(state="dead"), "living_dragons"),
    )

    def get_serializer_context(self):
        goods = dict(Good.objects.values_list("slug", "use"))
        return {"goods": goods, "reader": NoteReader(Viewer.of(self.request))}


urlpatterns = [*urls.urlpatterns, path("api/v1/baseline/", Ledgers.as_view())]
