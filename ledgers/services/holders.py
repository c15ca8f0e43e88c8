"""Who holds which House."""

from collections.abc import Iterable

from django.urls import reverse

from ledgers.access import holds
from ledgers.listener import listener
from ledgers.models import Cause, House, HouseRequest
from ledgers.models.bookkeeping import Invitation
from ledgers.services.journal import Journal
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.words import listed
from warroom.notices.services import notify, notify_staff
from warroom.world.lock import write_lock
from warroom.world.services import record_staff_action


@write_lock()
def ask_for_house(*, actor: Member, house: House, note: str = "") -> HouseRequest:
    if house.is_extinct:
        raise Refusal("extinct", f"{house} is extinct.")
    if holds(actor, house):
        raise Refusal("already_holder", f"You already hold {house}.")
    request, is_new = house.requests.update_or_create(member=actor, defaults={"note": note})
    if is_new:
        notify_staff(f"{actor} asks to hold {house}.", reverse("staff-desk"), but=actor)
    return request


@write_lock()
def grant_house(*, actor: Member, request: HouseRequest) -> None:
    holders = [*request.house.holders.all(), request.member]
    set_holders(actor=actor, house=request.house, holders=holders, reason="Asked for it")


@write_lock()
def decline_house(*, actor: Member, request: HouseRequest, reason: str) -> None:
    require_staff(actor)
    url = request.house.get_absolute_url()
    notify([request.member], f"Staff declined your request for {request.house}: {reason}", url)
    record_staff_action(actor, f"Declined {request}", reason=reason, url=url)
    request.delete()


@write_lock()
def set_holders(
    *,
    actor: Member,
    house: House,
    holders: Iterable[Member],
    reason: str,
    pass_characters: bool = False,
) -> None:
    require_staff(actor)
    before, after = set(house.holders.all()), set(holders)
    house.requests.filter(member__in=after).delete()
    if before == after:
        return
    house.holders.set(after)
    if after - before:  # a link that is still about must not let a stranger in beside them
        Invitation.objects.filter(house=house, taken_by=None).delete()
    _end_loans(actor, house, before - after)
    if pass_characters:
        heir = min(after - before, key=lambda member: member.pk, default=None)
        house.characters.filter(player__in=before - after).exclude(state="dead").update(player=heir)
    url = house.get_absolute_url()
    notify(after - before, f"You now hold {house}.", url, but=actor)
    notify(before - after, f"You no longer hold {house}: {reason}", url, but=actor)
    names = listed(sorted(member.username for member in after)) or "nobody"
    record_staff_action(actor, f"{house} is now held by {names}", reason=reason, url=url)
    listener().holders_changed(actor, house)


def _end_loans(actor: Member, house: House, leavers: Iterable[Member]) -> None:
    """Or a holder could keep the House's army by lending it to himself."""
    lent = house.forces.filter(lent_to__in=leavers)
    for force in lent.active():
        news = f"{force} is taken back from {force.lent_to}"
        Journal(Cause.TRANSFER, actor=actor, about=force).note(house, news, force=force)
    lent.update(lent_to=None)
