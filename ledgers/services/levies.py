"""The levy pool: men not yet raised."""

from collections.abc import Collection

from ledgers.models import Force, House, Resource
from ledgers.services.adjustments import open_adjustment
from ledgers.services.forces import disband_if_empty, new_force, require_free, require_not_fighting
from ledgers.services.journal import Journal
from ledgers.services.records import record_edit
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.world.bulk import any_of, insert_rows
from warroom.world.lock import reread, write_lock

_POOL_NAME = "The levy pool"


@write_lock()
def set_levy(*, actor: Member, house: House, cap: int | None, pool: int, reason: str) -> None:
    journal = open_adjustment(actor, reason)
    if pool > (cap or 0):
        raise Refusal("past_cap", "The pool cannot be larger than the cap.", field="pool")
    reread(house)
    house.levy_cap = cap
    house.save()
    summary = f"{house}'s levy cap is {cap:,}" if cap is not None else f"{house} has no levy cap"
    journal.note(house, summary)
    journal.change(pool_of(house), Resource.LEVY, pool - house.levy_pool)
    record_edit(actor, f"{summary}, with {pool:,} in the pool", house, reason)


def muster(journal: Journal, garrison: Force, men: int) -> None:
    reread(garrison)
    require_may_muster(garrison, men)
    detail = f"mustered at {garrison.castle}"
    journal.change(pool_of(garrison.house), Resource.LEVY, -men, detail=detail)
    journal.change(garrison, Resource.MEN, men, detail="mustered")


def require_may_muster(garrison: Force, men: int) -> None:
    house = garrison.house
    if not hasattr(garrison, "castle"):
        raise Refusal("no_castle", f"Men muster at a castle that {house} holds.", field="castle")
    if garrison.is_besieged:
        message = f"{garrison.castle} is besieged, and nobody musters in a besieged castle."
        raise Refusal("besieged", message, field="castle")
    require_not_fighting(garrison)
    _require_cap(house)
    if men > house.levy_pool:
        message = f"{house}'s pool has {house.levy_pool:,} men, and a muster cannot pass the pool."
        raise Refusal("past_pool", message, field="men")


def disband(journal: Journal, force: Force, men: int) -> None:
    reread(force)
    require_free(force)
    _require_cap(force.house)
    journal.change(force, Resource.MEN, -men, detail="disbanded")
    journal.change(pool_of(force.house), Resource.LEVY, men, detail=f"sent home from {force}")
    disband_if_empty(force)


def empty_pool(journal: Journal, house: House) -> None:
    journal.change(pool_of(house), Resource.LEVY, -house.levy_pool)


def pool_of(house: House) -> Force:
    pool = house.forces.filter(kind=Force.Kind.POOL).first()
    return pool or new_force(house, Force.Kind.POOL, None, _POOL_NAME)


def pools_of(houses: Collection[int]) -> dict[int, int]:
    """As `pool_of`, by the ids of living Houses."""
    pools = Force.objects.filter(kind=Force.Kind.POOL, house__in=any_of(houses))
    found = dict(pools.values_list("house", "pk"))
    if new := [(pk,) for pk in houses if pk not in found]:
        insert_rows(Force, ["house_id"], new, kind=Force.Kind.POOL.value, name=_POOL_NAME)
        return pools_of(houses)
    return found


def _require_cap(house: House) -> None:
    if house.levy_cap is None:
        raise Refusal("no_levy", f"{house} has no levy cap, so only staff can change its men.")
