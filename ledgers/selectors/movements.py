"""Which marches the site accepts by itself, and which wait for staff."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from ledgers.access import of_a_visible_ledger
from ledgers.listener import listener
from ledgers.models import Force, Movement
from warroom.accounts.viewer import Viewer
from warroom.world.models import World


def waiting_movements() -> QuerySet[Movement]:
    """Each has `meets_others`: another House has a castle or a force where it would go.

    A hidden ledger's army does not count, or a march that waits would give it away.
    """
    known = Q(castle__isnull=False) | of_a_visible_ledger(Viewer()) & Q(is_disbanded=False)
    there = Force.objects.filter(known, place=OuterRef("destination"))
    others = there.exclude(house=OuterRef("force__house"))
    pending = Movement.objects.filter(state=Movement.State.PENDING)
    return pending.annotate(meets_others=Exists(others))


def why_left_to_staff(movement: Movement, world: World) -> str:
    """Of a pending movement, on a site that accepts marches by itself."""
    if not movement.follows_the_roads:
        return "no mapped route gives its days"
    if listener().is_declared_on(movement.force):
        return "they have something else to decide first"  # the declaration may be hidden
    if world.except_secret and movement.is_secret:
        return "it is secret"
    if world.except_into_others and waiting_movements().filter(
        Q(meets_others=True), pk=movement.pk
    ):
        return f"another House is at {movement.destination}"
    return ""
