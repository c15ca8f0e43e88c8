"""The fields that make up what each of two Houses hands over."""

from collections import Counter
from typing import Any

from django import forms
from django.db.models import Q

from ledgers.access import sees_ledger
from ledgers.actions.fields import offer_captives, offer_goods
from ledgers.bundles import Bundle
from ledgers.models import Castle, Character, House
from ledgers.services.deliveries import Purse
from warroom.accounts.viewer import Viewer
from warroom.web.fields import Amounts, PickMany, offer

_WHO_IS_LEFT_OUT = "Nobody who commands in another battle can be handed over until it ends."


class BundleFields(forms.Form):
    """Listed before the action among a form's bases, so that its offers are made in time."""

    give_goods = Amounts(label="Goods")
    give_captives = Amounts(label="Captives")
    give_characters = PickMany(Character.objects.all(), label="Captive characters and hostages")
    give_castles = PickMany(Castle.objects.all(), label="Castles")
    ask_goods = Amounts(label="Goods")
    ask_captives = Amounts(label="Captives")
    ask_characters = PickMany(Character.objects.all(), label="Captive characters and hostages")
    ask_castles = PickMany(Castle.objects.all(), label="Castles")

    def full_clean(self) -> None:
        if self.is_bound:
            self.offer_bundles()
        super().full_clean()

    def offer_bundles(self) -> object:
        """Calls `offer_bundle` for each half, if the form knows yet who the two Houses are."""
        raise NotImplementedError

    def offer_nothing(self, prefix: str) -> None:
        for name in ("characters", "castles"):
            offer(self.fields[f"{prefix}_{name}"], [])

    def offer_bundle(self, prefix: str, purse: Purse, viewer: Viewer) -> None:
        house = purse.house
        if not sees_ledger(viewer, house):
            self._offer_blindly(prefix, house, viewer)
            return
        goods: Counter[str] = Counter()
        captives: Counter[House] = Counter()
        for force in purse.forces:
            goods.update(force.amounts)
        for force in purse.gaolers:
            captives.update(force.captives)
        offer_goods(self.fields[f"{prefix}_goods"], goods)
        offer_captives(self.fields[f"{prefix}_captives"], captives)
        held = Q(force__house=house, state=Character.State.CAPTIVE)
        kin = Q(house=house, state=Character.State.FREE)
        people = Character.objects.filter(held | kin)
        able = [it for it in people if it.claim is None or it.claim == purse.claim]
        field = self.fields[f"{prefix}_characters"]
        offer(field, able, lambda it: f"{it}, {'a captive' if it.is_captive else 'as a hostage'}")
        if len(able) < len(people):
            self[f"{prefix}_characters"].help_text, field.widget.is_empty = _WHO_IS_LEFT_OUT, False
        castles = Castle.objects.filter(garrison__house=house, garrison__claim=None)
        offer(self.fields[f"{prefix}_castles"], castles, lambda it: f"{it}, with its stores")

    def _offer_blindly(self, prefix: str, house: House, viewer: Viewer) -> None:
        """Of a hidden ledger, a holder knows only that it may hold their own people."""
        own = viewer.member.houses.all() if viewer.member else House.objects.none()
        offer_goods(self.fields[f"{prefix}_goods"])
        self.fields[f"{prefix}_captives"].widget.rows = tuple(
            (it.slug, it.name, None) for it in own
        )
        kin = Character.objects.filter(house__in=own, force__house=house, state="captive")
        offer(self.fields[f"{prefix}_characters"], kin)
        offer(self.fields[f"{prefix}_castles"], [])

    def take_bundle(self, prefix: str, data: dict[str, Any]) -> Bundle:
        return Bundle(
            goods=data.pop(f"{prefix}_goods"),
            captives=data.pop(f"{prefix}_captives"),
            characters=tuple(it.pk for it in data.pop(f"{prefix}_characters")),
            castles=tuple(it.pk for it in data.pop(f"{prefix}_castles")),
        )
