"""Accepting marches with their routes' days: many at once, or by the site itself."""

from collections.abc import Iterable

from django.urls import reverse

from ledgers.models import Movement
from ledgers.services.movements import accept_movement, after_days
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.words import listed
from warroom.world.lock import reread, write_lock
from warroom.world.models import World
from warroom.world.services import record_staff_action


@write_lock()
def accept_movements(*, actor: Member, movements: Iterable[Movement]) -> None:
    """All of them, or none."""
    require_staff(actor)
    for movement in movements:
        reread(movement)
        which = f"Nothing was accepted: {movement} of {movement.force} (id {movement.pk})"
        if movement.state != Movement.State.PENDING:
            raise Refusal.stale(f"{which} is no longer pending. It is {movement.state}.")
        if movement.route_days is None or not movement.follows_the_roads:
            message = f"{which} has no route to give its days. Accept it on its own page."
            raise Refusal("no_route", message, field="movements")
        accept_movement(actor=actor, movement=movement, arrives_at=after_days(movement.route_days))


@write_lock()
def set_march_acceptance(
    *, actor: Member, accepts_marches: bool, except_secret: bool, except_into_others: bool
) -> None:
    """It holds for marches that are asked for from now on."""
    require_staff(actor)
    settings = {
        "accepts_marches": accepts_marches,
        "except_secret": except_secret,
        "except_into_others": except_into_others,
    }
    if not World.objects.exclude(**settings).update(**settings):
        return
    summary = "Set every march to wait for staff"
    if accepts_marches:
        but = ["secret ones"] * except_secret
        but += ["those into another House's place"] * except_into_others
        summary = "Set the site to accept marches that follow the roads"
        summary += f", except {listed(but)}" if but else ""
    record_staff_action(actor, summary, url=reverse("movements"))
