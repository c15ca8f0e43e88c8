"""Generators, the price list, buying, and sending goods."""

from collections.abc import Mapping

from django.urls import reverse

from ledgers.access import require_holder
from ledgers.listener import listener
from ledgers.models import Castle, Cause, Force, House, Place, Price, Resource
from ledgers.parts import Part
from ledgers.services.adjustments import open_adjustment
from ledgers.services.deliveries import Purse
from ledgers.services.forces import (
    disband_if_empty,
    hand_over,
    new_force,
    require_goods,
    require_not_fighting,
)
from ledgers.services.journal import Journal
from ledgers.services.records import record_edit, record_if_standing_in
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock
from warroom.world.services import record_staff_action
from warroom.world.trials import trial


@write_lock()
def set_yields(*, actor: Member, castle: Castle, goods: Mapping[str, int], reason: str) -> None:
    journal = open_adjustment(actor, reason)
    require_goods(goods)
    reread(castle)
    castle.yields = dict(goods)
    castle.save()
    summary = f"{castle} yields {Part(goods=goods)} a day"
    journal.note(castle.house, summary, force=castle.garrison)
    record_edit(actor, summary, castle, reason)


@write_lock()
def set_price(*, actor: Member, resource: str, gold: int | None, lot: int = 1) -> None:
    """With no `gold`, it is taken off the list."""
    require_staff(actor)
    if resource == "gold":
        raise Refusal("no_such_good", "Gold is what prices are paid in.", field="resource")
    if resource != Resource.SHIPS:
        require_goods({resource: 1}, field="resource")
    if gold is None:
        Price.objects.filter(resource=resource).delete()
    else:
        Price.objects.update_or_create(resource=resource, defaults={"gold": gold, "lot": lot})
    price = "are not for sale" if gold is None else f"cost {gold:,} gold for {lot:,}"
    record_staff_action(actor, f"Price list: {resource} {price}", url=reverse("goods"))


@write_lock()
def quote_purchase(
    *, actor: Member, castle: Castle, goods: Mapping[str, int], at_most: int | None = None
) -> int:
    """What `buy` would charge. It is tried and undone, so it is refused where that would be."""
    with trial():
        return buy(actor=actor, castle=castle, goods=goods, at_most=at_most)


@write_lock()
def buy(
    *,
    actor: Member,
    castle: Castle,
    goods: Mapping[str, int],
    at_most: int | None = None,
    quote: int | None = None,
) -> int:
    """`goods` may include ships. Returns the gold paid: at most `at_most`, and exactly `quote`."""
    reread(castle)
    garrison = castle.garrison
    require_holder(actor, castle.house)
    _require_open_to_trade(garrison, goods)
    prices = Price.objects.in_bulk(goods, field_name="resource")
    for slug in goods.keys() - prices.keys():
        raise Refusal("not_for_sale", f"“{slug[:40]}” is not on the price list.", field="goods")
    cost = sum(prices[slug].cost_of(amount) for slug, amount in goods.items())
    if at_most is not None and cost > at_most:
        raise Refusal("too_dear", f"That costs {cost:,} gold.", field="at_most")
    if quote is not None and cost != quote:
        message = f"That costs {cost:,} gold, not the {quote:,} that you were shown."
        raise Refusal("price_changed", message, status=409)

    ships = goods.get(Resource.SHIPS, 0)
    bought = Part(ships=ships, goods={it: goods[it] for it in goods if it != Resource.SHIPS})
    journal = Journal(Cause.PURCHASE, actor=actor, about=castle)
    journal.change(garrison, "gold", -cost, detail=f"paid for {bought}")
    for slug, amount in goods.items():
        holder = _fleet_in_port(castle) if slug == Resource.SHIPS else garrison
        journal.change(holder, slug, amount, detail="bought")
    record_if_standing_in(actor, castle.house, f"bought {bought}", castle)
    listener().ledgers_edited(actor, [castle.house])
    return cost


@write_lock()
def send_goods(
    *, actor: Member, force: Force, house: House, goods: Mapping[str, int], note: str = ""
) -> Force:
    """They arrive at once, at the House's seat if that can take them. Returns where they went."""
    reread(force, house)
    require_holder(actor, force.house)
    _require_open_to_trade(force, goods)
    purse = Purse.of(house)
    target = purse.first_of([it for it in purse.forces if it != force])
    part = Part(goods=goods)
    hand_over(Journal(Cause.TRADE, actor=actor, reason=note), force, target, part)
    if not force.claim:
        disband_if_empty(force)
    news = f"{force.house} sends {part} to {target}. {note}".strip()
    notify(house.holders.all(), news, target.get_absolute_url(), but=actor)
    record_if_standing_in(actor, force.house, f"sent {part} to {house}", force)
    listener().ledgers_edited(actor, [force.house, house])
    return target


def _require_open_to_trade(force: Force, goods: Mapping[str, int]) -> None:
    if force.is_besieged:
        message = f"{force.castle} is besieged, and a besieged castle can neither buy nor send."
        raise Refusal("besieged", message)
    require_not_fighting(force)
    if not goods or min(goods.values()) < 1:
        raise Refusal("nothing_chosen", "Give an amount of something.", field="goods")


def _fleet_in_port(castle: Castle) -> Force:
    if castle.place.terrain == Place.Terrain.INLAND:
        raise Refusal(
            "wrong_terrain", f"{castle} is inland, so it cannot buy ships.", field="goods"
        )
    in_port = castle.house.forces.active().filter(kind="fleet", place=castle.place, claim=None)
    own = in_port.filter(lent_to=None).first()
    return own or new_force(castle.house, Force.Kind.FLEET, castle.place)
