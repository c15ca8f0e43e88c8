"""Giving Houses shields that can be told apart."""

from collections.abc import Sequence

from django.db.models import Q
from django.urls import reverse

from ledgers.heraldry import Armoury, Arms
from ledgers.models import House
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.words import counted
from warroom.world.lock import write_lock
from warroom.world.services import record_staff_action

# Version 0.1 gave these to every House.
RED_AND_GOLD = Q(field_colour="#7a2e22", charge_colour="#e2c368")


def open_armoury(but: Sequence[House] = ()) -> Armoury:
    """It knows the arms of every stored House."""
    skipped, rows = {it.pk for it in but}, House.objects.values_list("pk", *Arms._fields)
    return Armoury(Arms(*arms) for pk, *arms in rows if pk not in skipped)


def give_arms(houses: Sequence[House]) -> None:
    """Fills in whatever part of its arms each lacks, in one query. The caller saves them."""
    if all(all(it.arms) for it in houses):
        return
    armoury = open_armoury(but=houses)
    # Chosen colours come first, so that the others keep away from them.
    for house in sorted(houses, key=lambda it: (not all(it.arms), not it.field_colour)):
        house.arms = armoury.grant(*house.arms)


@write_lock()
def recolour_shields(*, actor: Member) -> int:
    """Gives the red and gold Houses colours of their own, and says how many there were."""
    require_staff(actor)
    if houses := list(House.objects.filter(RED_AND_GOLD).order_by("pk")):
        for house in houses:
            house.field_colour = house.charge_colour = ""
        give_arms(houses)
        House.objects.bulk_update(houses, ["field_colour", "charge_colour"], batch_size=200)
        summary = f"Gave new colours to {counted(len(houses), 'shield')}"
        record_staff_action(actor, summary, url=reverse("houses"))
    return len(houses)
