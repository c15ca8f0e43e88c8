"""Hiding ledgers, and the veils over hidden topics and secret movements."""

from collections.abc import Iterable

from ledgers.models import House, Veil
from ledgers.services.journal import HasPage
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.world.lock import write_lock
from warroom.world.models import World
from warroom.world.services import record_staff_action


@write_lock()
def hide_ledgers(*, actor: Member, every: bool, houses: Iterable[House], reason: str) -> None:
    require_staff(actor)
    chosen = [house.pk for house in houses]
    World.objects.update(hides_ledgers=every)
    House.objects.exclude(pk__in=chosen).update(is_hidden=False)
    House.objects.filter(pk__in=chosen).update(is_hidden=True)
    count = "every ledger" if every else f"{len(chosen)} of the ledgers"
    record_staff_action(actor, f"Hid {count} from all but the holders", reason=reason)


def draw_veil(page: HasPage, houses: Iterable[House]) -> None:
    veil, _ = Veil.objects.get_or_create(url=page.get_absolute_url())
    veil.houses.add(*houses)


def lift_veil(page: HasPage) -> None:
    Veil.objects.filter(url=page.get_absolute_url()).delete()
