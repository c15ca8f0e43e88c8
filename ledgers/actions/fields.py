"""Fields that name things in the ledgers."""

from collections.abc import Mapping
from typing import Any

from django import forms

from ledgers.actions.base import LedgerAction
from ledgers.models import Character, Dragon, Force, Good, House
from ledgers.parts import Part
from ledgers.services.deliveries import captives_by_house
from ledgers.services.forces import may_join, may_summon
from warroom.accounts.models import Member
from warroom.web.fields import Amounts, Number, Pick, PickMany, offer


def pick_house(**options: Any) -> Pick[House]:
    return Pick(House.objects.all(), to_field_name="slug", **options)


def pick_member(**options: Any) -> Pick[Member]:
    return Pick(Member.objects.filter(is_active=True), to_field_name="username", **options)


def offer_goods(field: forms.Field, held: Mapping[str, int] | None = None) -> None:
    """Every good, or only those that are `held`, each with how much there is."""
    field.widget.rows = tuple(
        (good.slug, good.name, None if held is None else held[good.slug])
        for good in Good.objects.all()
        if held is None or good.slug in held
    )


def offer_captives(field: forms.Field, held: Mapping[House, int]) -> None:
    field.widget.rows = tuple((house.slug, house.name, count) for house, count in held.items())


def force_label(force: Force) -> str:
    size = f"{force.ships:,} ships" if force.is_fleet else f"{force.men:,} men"
    return f"{force} ({size})"


class PartForm(LedgerAction[Force]):
    """The fields that choose a part of a force."""

    model = Force

    men = Number(min_value=0, required=False)
    ships = Number(min_value=0, required=False)
    goods = Amounts()
    captives = Amounts()
    dragons = PickMany(Dragon.objects.all())
    characters = PickMany(Character.objects.all())

    def prepare(self) -> None:
        force, fields = self.subject, self.fields
        counted, unused = ("ships", "men") if force.is_fleet else ("men", "ships")
        fields[counted].help_text = f"It has {force.amounts.get(counted, 0):,}."
        fields[counted].widget.is_expected = True  # so the page does not call it optional
        fields[unused].widget.is_empty = True
        offer_goods(fields["goods"], force.amounts)
        offer_captives(fields["captives"], force.captives)
        offer(fields["dragons"], force.dragons.all(), lambda it: f"{it} ({it.size}, {it.state})")
        kin = force.house.characters.exclude(force=force).select_related("force")
        nearby = [
            it for it in kin if may_join(it, force) and may_summon(self.actor, it, force.house)
        ]
        offer(fields["characters"], [*force.characters.all(), *nearby])

    def take_part(self, data: dict[str, Any]) -> Part:
        """Removes the part's fields from `data`."""
        return Part(
            men=data.pop("men") or 0,
            ships=data.pop("ships") or 0,
            goods=data.pop("goods"),
            captives=captives_by_house(data.pop("captives")),
            dragons=list(data.pop("dragons")),
            characters=list(data.pop("characters")),
        )
