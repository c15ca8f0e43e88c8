"""Hiding ledgers, and the veils over hidden topics."""

from collections.abc import Iterable

from ledgers.models import Claim, House, Movement, Veil
from ledgers.services.movements import claim_label
from ledgers.services.sightings import take_back_warnings
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.world.lock import write_lock
from warroom.world.models import World
from warroom.world.services import record_staff_action


@write_lock()
def hide_ledgers(*, actor: Member, every: bool, houses: Iterable[House], reason: str) -> None:
    require_staff(actor)
    chosen = [house.pk for house in houses]
    hidden = House.objects.filter(is_hidden=True).values_list("pk", flat=True)
    if (every, set(chosen)) == (World.load().hides_ledgers, set(hidden)):
        return
    World.objects.update(hides_ledgers=every)
    House.objects.exclude(pk__in=chosen).update(is_hidden=False)
    House.objects.filter(pk__in=chosen).update(is_hidden=True)
    count = "every ledger" if every else f"{len(chosen)} of the ledgers"
    record_staff_action(actor, f"Hid {count} from all but the holders", reason=reason)


def draw_veil(topic_id: int, houses: Iterable[House]) -> None:
    veil, _ = Veil.objects.get_or_create(topic_id=topic_id)
    veil.houses.add(*houses)
    _keep_retreats(topic_id, is_secret=True)


def lift_veil(topic_id: int) -> None:
    Veil.objects.filter(topic_id=topic_id).delete()
    _keep_retreats(topic_id, is_secret=False)


def _keep_retreats(topic_id: int, *, is_secret: bool) -> None:
    """A retreat tells of the battle behind it."""
    for retreat in Movement.objects.filter(ordered_by__topic_id=topic_id, is_secret=not is_secret):
        retreat.is_secret = is_secret
        retreat.save(update_fields=["is_secret"])
        if is_secret:
            take_back_warnings(retreat)
        if retreat.state in Movement.UNDER_WAY:
            Claim.objects.filter(forces=retreat.force).update(label=claim_label(retreat))
