"""Staff's upkeep of regions, places, Houses and goods. With no row given, each makes a new one."""

from ledgers.models import Cause, Force, Good, House, Movement, Place, Region, Resource
from ledgers.services.forces import require_terrain
from ledgers.services.journal import Journal
from ledgers.services.records import free_slug, record_edit, save_changes
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.errors import Refusal
from warroom.world.lock import reread, write_lock


@write_lock()
def save_region(
    *, actor: Member, region: Region | None = None, reason: str = "", **fields: object
) -> Region:
    require_staff(actor)
    reread(region)
    region = region or Region()
    if changes := save_changes(region, fields):
        record_edit(actor, f"Region {region}: {changes}", region, reason)
    return region


@write_lock()
def save_place(
    *, actor: Member, place: Place | None = None, reason: str = "", **fields: object
) -> Place:
    require_staff(actor)
    reread(place)
    place = place or Place()
    if changes := save_changes(place, fields):
        coming = place.arrivals.filter(state__in=Movement.UNDER_WAY).values("force")
        for force in [
            *place.forces.active().filter(aboard=None),
            *Force.objects.filter(pk__in=coming),
        ]:
            require_terrain(force, place, field="terrain")
        record_edit(actor, f"Place {place}: {changes}", place, reason)
    return place


@write_lock()
def save_house(
    *, actor: Member, house: House | None = None, reason: str = "", **fields: object
) -> House:
    require_staff(actor)
    reread(house)
    house = house or House(slug=free_slug(House, str(fields["name"])))
    changes = save_changes(house, fields)
    if house.seat and house.seat.house != house:
        message = f"{house} does not hold {house.seat}, so it cannot be its seat."
        raise Refusal("not_its_castle", message, field="seat")
    if changes:
        Journal(Cause.ADJUSTMENT, actor=actor, reason=reason).note(house, f"{house}: {changes}")
        record_edit(actor, f"House {house}: {changes}", house, reason)
    return house


@write_lock()
def save_good(
    *, actor: Member, good: Good | None = None, reason: str = "", **fields: object
) -> Good:
    require_staff(actor)
    reread(good)
    good = good or Good(slug=free_slug(Good, str(fields["name"]), frozenset(Resource.values)))
    if changes := save_changes(good, fields):
        record_edit(actor, f"Good {good}: {changes}", good, reason)
    return good
