"""The rates of upkeep."""

from django.urls import reverse

from ledgers.models import Good, Upkeep
from ledgers.services.forces import require_goods
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.world.lock import write_lock
from warroom.world.services import record_staff_action

MAX_RATE = 1_000_000


@write_lock()
def set_upkeep(
    *, actor: Member, resource: str, per_1000_men: int = 0, per_ship: int = 0, reason: str = ""
) -> None:
    """With both at 0, there is no upkeep in that good."""
    require_staff(actor)
    require_goods({resource: 1}, field="resource")
    rates = {"per_1000_men": per_1000_men, "per_ship": per_ship}
    for field, rate in rates.items():
        if not 0 <= rate <= MAX_RATE:
            raise Refusal("bad_rate", f"A rate is from 0 to {MAX_RATE:,}.", field=field)
    if per_1000_men or per_ship:
        Upkeep.objects.update_or_create(resource=resource, defaults=rates)
        cost = f"{per_1000_men:,} a day for 1,000 men, and {per_ship:,} for a ship"
    else:
        Upkeep.objects.filter(resource=resource).delete()
        cost = "none"
    summary = f"Upkeep in {Good.objects.get(slug=resource).name.lower()}: {cost}"
    record_staff_action(actor, summary, reason=reason, url=reverse("upkeep-rates"))
