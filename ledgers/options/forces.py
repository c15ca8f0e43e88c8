from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ledgers.access import may_act_for, may_command
from ledgers.models import Force, Price, Resource
from ledgers.selectors.forces import fleets_beside, free_forces_beside
from ledgers.services.forces import require_free, require_not_fighting
from ledgers.services.shipping import require_may_land
from warroom.accounts.viewer import Viewer
from warroom.core.options import Option, why_not
from warroom.world.models import World


def force_options(viewer: Viewer, force: Force) -> list[Option]:
    """A garrison's include its castle's."""
    if force.is_disbanded or not may_command(viewer, force):
        return []
    world = World.load()
    options = [*_orders(viewer, force, world)]
    if may_act_for(viewer, force.house):
        options += _for_the_owner(force)
    if not force.is_garrison:
        options.append(Option("Rename", "rename-force", (force.pk,)))
    elif Price.objects.exists():
        options.append(Option("Buy", "buy", (force.castle.pk,), why_not=_why_not_trade(force)))
    if viewer.is_staff:
        options += _for_staff(force)
    if force.is_garrison and world.is_held:
        held = "No orders can be given here until staff start the clock."
        return [replace(it, why_not=held, says_why=True) for it in options]
    return options


def _orders(viewer: Viewer, force: Force, world: World) -> Iterator[Option]:
    if fleet := force.aboard:
        bar = why_not(require_may_land, fleet)
        yield Option(
            f"Land from {fleet}",
            "go-ashore",
            (force.pk,),
            is_main=True,
            is_at_once=True,
            why_not=bar and f"It cannot land now. {bar}",
            says_why=not force.claim,
        )
        return
    busy = why_not(require_free, force)
    order = partial(Option, args=(force.pk,), why_not=busy)
    yield order("March out" if force.is_garrison else "Move", "request-movement", is_main=True)
    yield order("Split or hand over", "transfer")
    if not force.is_garrison and _can_merge(viewer, force, world):
        yield order("Merge", "merge")
    if force.kind == Force.Kind.ARMY and (fleets := fleets_beside(viewer, force)):
        berths = world.rulings.men_per_ship
        has_room = any(it.men_aboard + force.men <= it.ships * berths for it in fleets)
        full = "" if has_room else "No fleet here has room for all of it. Split it first."
        yield order("Board a fleet", "board", why_not=busy or full, says_why=not busy)
    if force.is_fleet:
        yield order("Offer passage", "offer-passage")


def _can_merge(viewer: Viewer, force: Force, world: World) -> bool:
    return any(
        it.is_fleet == force.is_fleet
        and may_command(viewer, it)
        and not (it.is_garrison and world.is_held)
        for it in free_forces_beside(force)
    )


def _for_the_owner(force: Force) -> Iterator[Option]:
    option = partial(Option, args=(force.pk,))
    if force.amounts.keys() - set(Resource.values):
        yield option("Send goods", "send-goods", why_not=_why_not_trade(force))
    if force.lent_to:
        yield option("Take it back", "lend", is_at_once=True)
    elif not force.is_garrison:
        yield option("Lend", "lend")
    if force.men and force.house.levy_cap is not None:
        yield option("Disband men", "ask-to-disband", why_not=why_not(require_free, force))


def _for_staff(force: Force) -> Iterator[Option]:
    option, fighting = partial(Option, args=(force.pk,)), why_not(require_not_fighting, force)
    yield option("Adjust", "adjust-force", why_not=fighting)
    yield option("Add a dragon", "add-dragon", why_not=fighting)
    if force.landing_waits:
        yield option("Let it land", "hold-landing", data={"landing_waits": ""})
    elif force.is_fleet:
        yield option("Hold its landing", "hold-landing", data={"landing_waits": "true"})
    if force.is_garrison:
        yield Option("Set yields", "set-yields", (force.castle.pk,))
        yield Option("Edit", "edit-castle", (force.castle.pk,))
    else:
        yield option("Correct its place", "relocate-force", why_not=why_not(require_free, force))


def _why_not_trade(force: Force) -> str:
    if force.is_besieged:
        return "A besieged castle can neither buy nor send."
    return why_not(require_not_fighting, force)
