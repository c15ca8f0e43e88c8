"""Castles, and who holds them."""

from collections.abc import Mapping

from ledgers.models import Castle, Force, House, Place, Resource
from ledgers.parts import Part
from ledgers.services.adjustments import open_adjustment
from ledgers.services.captives import pass_captives
from ledgers.services.forces import (
    hand_over,
    merge_into,
    new_force,
    require_free,
    require_goods,
    require_terrain,
    split_off,
)
from ledgers.services.journal import Journal
from ledgers.services.records import record_edit, save_changes
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.world.lock import reread, write_lock
from warroom.world.models import World


@write_lock()
def add_castle(
    *,
    actor: Member,
    house: House,
    place: Place,
    siege_level: int,
    men: int,
    reason: str,
    name: str = "",
    smallfolk: int = 0,
    goods: Mapping[str, int] | None = None,
) -> Castle:
    journal = open_adjustment(actor, reason)
    if other := Castle.objects.filter(place=place).first():
        message = f"{place} already has a castle, {other}. Add another place for this one."
        raise Refusal("has_castle", message, field="place")
    name = name or place.name
    garrison = _new_garrison(house, place, name)
    require_terrain(garrison, place, field="place")
    require_goods(goods or {})
    castle = Castle(place=place, garrison=garrison, last_day=World.load().day)
    save_changes(castle, {"name": name, "siege_level": siege_level})
    journal.note(house, f"Holds {castle}, Siege Level {siege_level}", force=garrison)
    for resource, amount in {"men": men, "smallfolk": smallfolk, **(goods or {})}.items():
        journal.change(garrison, resource, amount)
    keep_a_seat(journal, house)
    record_edit(actor, f"Gave {house} the castle {castle}", castle, reason)
    return castle


@write_lock()
def edit_castle(
    *, actor: Member, castle: Castle, reason: str, house: House | None = None, **fields: object
) -> None:
    """Takes `name` and `siege_level`. Another `house` takes the castle over."""
    journal = open_adjustment(actor, reason)
    reread(castle)
    if castle.siege and (fields.get("siege_level", castle.siege_level) == 6) != (
        castle.siege_level == 6
    ):
        message = "With an army at its gates, a castle cannot pass to or from level 6."
        raise Refusal("besieged", message, field="siege_level")
    if changes := save_changes(castle, fields):
        journal.note(castle.house, f"{castle}: {changes}", force=castle.garrison)
        record_edit(actor, f"Castle {castle}: {changes}", castle, reason)
    if house and house != castle.house:
        require_free(castle.garrison, field="house")
        pass_castle(journal, castle, house)
        record_edit(actor, f"Gave {house} the castle {castle}", castle, reason)


def pass_castle(journal: Journal, castle: Castle, new_house: House) -> Force | None:
    """The stores and captives stay with the castle. Returns the army that marches out, if any."""
    reread(castle)
    old, new = castle.garrison, _garrison_for(new_house, castle)
    journal.set(castle, garrison=new)
    journal.note(old.house, f"{castle} passes to {new_house}", force=old)
    journal.note(new_house, f"{castle} passes from {old.house}", force=new)
    keep_a_seat(journal, old.house)
    keep_a_seat(journal, new_house)

    reread(old)
    hand_over(journal, old, new, Part(goods=Part.all_of(old).goods))
    journal.move(old, new, Resource.SMALLFOLK, old.amounts.get(Resource.SMALLFOLK, 0))
    pass_captives(journal, old, new)
    leavers = split_off(old) if Part.all_of(old) else None
    merge_into(journal, old, leavers or new)
    return leavers


def _garrison_for(house: House, castle: Castle) -> Force:
    """A House that held the castle before takes up its old garrison, and that one's journal."""
    earlier = house.forces.filter(kind=Force.Kind.GARRISON, place=castle.place, castle=None).last()
    if earlier is None or house.is_extinct:
        return _new_garrison(house, castle.place, castle.name)
    earlier.is_disbanded, earlier.name = False, f"{castle.name} garrison"
    earlier.save()
    return earlier


def _new_garrison(house: House, place: Place, castle_name: str) -> Force:
    return new_force(house, Force.Kind.GARRISON, place, f"{castle_name} garrison")


def keep_a_seat(journal: Journal, house: House) -> None:
    """A House with castles always has one as its seat."""
    reread(house)
    if house.seat is None or house.seat.house != house:
        journal.set(house, seat=Castle.objects.filter(garrison__house=house).order_by("id").first())
