"""Staff's changes to what a House has. Each goes through the journal, with a reason."""

from collections.abc import Mapping

from ledgers.models import Cause, Dragon, Force, House, Place, Resource
from ledgers.services.forces import (
    disband_if_empty,
    new_force,
    require_berths,
    require_can_hold,
    require_free,
    require_goods,
    require_not_fighting,
    require_terrain,
)
from ledgers.services.journal import Journal
from ledgers.services.records import record_edit, save_changes
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock

ADJUSTABLE = (Resource.MEN, Resource.SHIPS, Resource.SMALLFOLK, Resource.CAPTIVES)


def open_adjustment(actor: Member, reason: str) -> Journal:
    require_staff(actor)
    if not reason.strip():
        raise Refusal("no_reason", "Every adjustment needs a reason.", field="reason")
    return Journal(Cause.ADJUSTMENT, actor=actor, reason=reason)


@write_lock()
def add_force(
    *,
    actor: Member,
    house: House,
    kind: str,
    place: Place,
    size: int,
    reason: str,
    name: str = "",
    goods: Mapping[str, int] | None = None,
) -> Force:
    """`size` is an army's men or a fleet's ships."""
    journal = open_adjustment(actor, reason)
    force = new_force(house, kind, place, name)
    require_terrain(force, place, field="place")
    require_goods(goods or {})
    counted = Resource.SHIPS if force.is_fleet else Resource.MEN
    for resource, amount in {counted.value: size, **(goods or {})}.items():
        journal.change(force, resource, amount)
    record_edit(actor, f"Gave {house} {force}, {size:,} {counted}, at {place}", force, reason)
    return force


@write_lock()
def adjust(
    *,
    actor: Member,
    force: Force,
    resource: str,
    change: int,
    reason: str,
    of_house: House | None = None,
) -> None:
    journal = open_adjustment(actor, reason)
    reread(force)
    require_not_fighting(force)
    if not change:
        raise Refusal("no_change", "A change of 0 changes nothing.", field="change")
    if resource not in ADJUSTABLE:
        require_goods({resource: change}, field="resource")
    if (resource == Resource.CAPTIVES) != (of_house is not None) or of_house == force.house:
        message = "Name a House for captives only, and one other than their captor's."
        raise Refusal("whose_captives", message, field="of_house")
    require_can_hold(force, resource, field="resource")
    try:
        journal.change(force, resource, change, of_house=of_house)
    except Refusal as refusal:
        refusal.raise_if_temporary()
        raise Refusal(refusal.code, refusal.message, field="change") from None
    require_berths(force, field="change")
    if not force.claim:
        disband_if_empty(force)
    summary = f"{force}: {change:+,} {resource}"
    notify(force.house.holders.all(), f"{summary}. {reason}", force.get_absolute_url(), but=actor)
    record_edit(actor, f"Adjusted {summary}", force, reason, houses=[force.house])


@write_lock()
def relocate(*, actor: Member, force: Force, place: Place, reason: str) -> None:
    """Puts a force somewhere with no movement, to mend a mistake."""
    journal = open_adjustment(actor, reason)
    reread(force)
    require_free(force, *force.characters.all())
    if force.is_garrison:
        raise Refusal("garrison_stays", "A garrison stays with its castle.")
    require_terrain(force, place, field="place")
    summary = f"{force} is at {place}, not {force.place}"
    force.place, force.came_from = place, None
    force.save(update_fields=["place", "came_from"])
    force.passengers.update(place=place)
    journal.note(force.house, summary, force=force)
    record_edit(actor, summary, force, reason)


@write_lock()
def add_dragon(*, actor: Member, force: Force, name: str, size: str, reason: str) -> Dragon:
    journal = open_adjustment(actor, reason)
    reread(force)
    require_not_fighting(force)
    dragon = Dragon(house=force.house, force=force)
    save_changes(dragon, {"name": name, "size": size})
    journal.change(force, Resource.DRAGONS, 1, detail=f"{dragon} ({size})")
    record_edit(actor, f"Gave {force.house} the {size} dragon {dragon}", dragon, reason)
    return dragon


@write_lock()
def edit_dragon(*, actor: Member, dragon: Dragon, reason: str, **fields: object) -> None:
    """Takes `name`, `size` and `state`. Any edit also settles the fate of a downed dragon."""
    journal = open_adjustment(actor, reason)
    reread(dragon)
    lair = dragon.force or _home_of(dragon)
    require_not_fighting(lair)
    was_alive, dragon.awaits_fate = dragon.force is not None, False
    summary = f"{dragon}: {save_changes(dragon, fields) or f'stays {dragon.state}'}"
    is_alive = dragon.state != Dragon.State.DEAD
    dragon.force = lair if is_alive else None
    dragon.save()
    if is_alive == was_alive:
        journal.note(dragon.house, summary, Resource.DRAGONS, dragon.force)
    else:
        journal.change(lair, Resource.DRAGONS, 1 if is_alive else -1, detail=summary)
    if not lair.claim:
        disband_if_empty(lair)
    record_edit(actor, f"Dragon {summary}", dragon, reason)


def _home_of(dragon: Dragon) -> Force:
    house = dragon.house
    home = house.seat.garrison if house.seat else house.forces.active().first()
    if home is None:
        raise Refusal("no_force", f"{house} has no force for {dragon} to be with. Add one first.")
    return home
