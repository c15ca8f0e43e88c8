"""Budgets, the rates of upkeep, and standing payments."""

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django_filters import rest_framework as filters
from rest_framework import serializers
from rest_framework.generics import ListAPIView, RetrieveAPIView

from ledgers.access import visible_ledgers
from ledgers.models import StandingPayment, Upkeep
from ledgers.selectors.treasury.budgets import Budget, GoodBudget, budget_of, listed_payments
from ledgers.selectors.treasury.estates import Estate
from ledgers.selectors.treasury.forecast import FORECAST_DAYS, Line
from warroom.accounts.viewer import Viewer
from warroom.web.api import WholeNumberFilter
from warroom.web.visible import as_seen


class UpkeepSerializer(serializers.ModelSerializer[Upkeep]):
    class Meta:
        model = Upkeep
        fields = ["resource", "per_1000_men", "per_ship"]


class StandingPaymentSerializer(serializers.ModelSerializer[StandingPayment]):
    payer = serializers.CharField(source="payer.slug")
    payee = serializers.CharField(source="payee.slug")
    state = serializers.CharField(help_text=f"One of {', '.join(StandingPayment.State.values)}.")
    days_left = serializers.IntegerField()

    class Meta:
        model = StandingPayment
        fields = [
            *("id", "deal", "state", "payer", "payee", "resource"),
            *("amount", "days", "days_left", "paid"),
        ]


class VassalSerializer(serializers.Serializer[Estate]):
    house = serializers.CharField(source="slug")
    tax_percent = serializers.IntegerField()


class BudgetLineSerializer(serializers.Serializer[Line]):
    kind = serializers.CharField(help_text="One of yield, food, tax, payment, upkeep.")
    amount = serializers.IntegerField(help_text="Negative for a cost.")
    house = serializers.CharField(source="house.slug", allow_null=True, help_text="The other one.")


class GoodBudgetSerializer(serializers.Serializer[GoodBudget]):
    resource = serializers.CharField()
    held = serializers.IntegerField()
    income = serializers.IntegerField()
    costs = serializers.IntegerField()
    net = serializers.IntegerField()
    lines = BudgetLineSerializer(many=True)
    unpaid = serializers.IntegerField(help_text="What it could not pay on the last day.")
    runs_out_in = serializers.IntegerField(
        allow_null=True, help_text=f"Days until there is too little. Null if over {FORECAST_DAYS}."
    )
    runs_out_on = serializers.IntegerField(allow_null=True, help_text="That day's number.")


class BudgetSerializer(serializers.Serializer[Budget]):
    house = serializers.CharField(source="house.slug")
    day = serializers.IntegerField(help_text="The day that ends next.")
    liege = serializers.CharField(source="liege.slug", allow_null=True)
    tax_percent = serializers.IntegerField(source="house.tax_percent")
    vassals = VassalSerializer(many=True)
    payments = StandingPaymentSerializer(many=True)
    goods = GoodBudgetSerializer(many=True)
    is_whole = serializers.BooleanField(
        help_text="If false, any dealings with ledgers that are hidden from you are left out."
    )


class HouseBudget(RetrieveAPIView):  # type: ignore[type-arg]
    """A House's income and costs for the next day, and when each good will run out."""

    serializer_class = BudgetSerializer

    def get_object(self) -> Budget:
        viewer = Viewer.of(self.request)
        house = get_object_or_404(visible_ledgers(viewer), slug=self.kwargs["slug"])
        return budget_of(viewer, house)


class UpkeepRates(ListAPIView[Upkeep]):
    queryset = Upkeep.objects.all()
    serializer_class = UpkeepSerializer


class StandingPaymentFilter(filters.FilterSet):
    house = filters.CharFilter(method="by_house", label="The payer's or the payee's slug")
    deal = WholeNumberFilter("deal_id")
    state = filters.ChoiceFilter(choices=StandingPayment.State.choices)

    def by_house(
        self, payments: QuerySet[StandingPayment], name: str, value: str
    ) -> QuerySet[StandingPayment]:
        return payments.filter(Q(payer__slug=value) | Q(payee__slug=value))


class StandingPayments(ListAPIView[StandingPayment]):
    get_queryset = as_seen(listed_payments)
    serializer_class = StandingPaymentSerializer
    filterset_class = StandingPaymentFilter
