"""Staff's upkeep of regions, places, Houses and goods. With no row given, each makes a new one."""

from decimal import Decimal

from ledgers.cartography.frames import Line
from ledgers.heraldry import Arms
from ledgers.listener import listener
from ledgers.models import Cause, Force, Good, House, Movement, Place, Region, Resource, Road
from ledgers.services.arms import open_armoury
from ledgers.services.forces import require_terrain
from ledgers.services.journal import Journal
from ledgers.services.records import free_slug, record_edit, save_changes
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.world.lock import reread, write_lock
from warroom.world.services import rename_in_bonuses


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
    if house.pk is None:
        given = (str(fields.get(it, "")) for it in Arms._fields)
        fields |= open_armoury().grant(*given)._asdict()
    old_name, changes = house.name, save_changes(house, fields)
    if old_name not in ("", house.name):
        _remember_name(house, old_name)
        rename_in_bonuses(old_name, house.name)
        listener().house_renamed(house, old_name)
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


@write_lock()
def join_places(
    *,
    actor: Member,
    place: Place,
    to: Place,
    by_sea: bool,
    days: Decimal,
    bends: Line | None = None,
) -> Road:
    """`bends` run from `place`. With none given, a road that exists keeps its own."""
    require_staff(actor)
    reread(place, to)
    if place == to:
        raise Refusal("already_there", "Choose another place.", field="to")
    if barred := next((it for it in (place, to) if not it.is_reached(by_sea=by_sea)), None):
        why = "inland, where no sea lane" if by_sea else "open sea, where no road"
        message = f"{barred} is {why} can reach. Edit it to make it a coast."
        raise Refusal("wrong_terrain", message, field="by_sea")
    start, end = sorted((place, to), key=lambda it: it.pk)
    fields: dict[str, object] = {"days": days}
    if bends is not None:
        fields["bends"] = bends if start == place else bends[::-1]
    road, _ = Road.objects.update_or_create(start=start, end=end, by_sea=by_sea, defaults=fields)
    record_edit(actor, f"Set {road} at {days} days", place)
    return road


@write_lock()
def remove_road(*, actor: Member, road: Road) -> None:
    require_staff(actor)
    record_edit(actor, f"Removed {road}", road.start)
    road.delete()


def _remember_name(house: House, old_name: str) -> None:
    """Forces that were only numbered take the new name."""
    house.former_names = [name for name in (*house.former_names, old_name) if name != house.name]
    house.save()
    old, new = (name.removeprefix("The ") for name in (old_name, house.name))
    for force in house.forces.active():
        if force.name.partition(" ")[2] == f"{old} {force.kind}":
            force.name = f"{force.name.partition(' ')[0]} {new} {force.kind}"
            force.save(update_fields=["name"])
