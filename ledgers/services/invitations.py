"""Links that seat a member at a House, once. A key must reach no log, notice or receipt."""

import secrets

from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from ledgers.access import holds
from ledgers.listener import listener
from ledgers.models import House
from ledgers.models.bookkeeping import INVITATION_LASTS, Invitation
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_not_deleted, require_staff
from warroom.core.errors import Refusal
from warroom.notices.services import notify, notify_staff
from warroom.world.lock import reread, write_lock
from warroom.world.services import record_staff_action

_NONCE_LENGTH = 16


@write_lock()
def invite(*, actor: Member, house: House, player: str = "") -> Invitation:
    """It ends the House's earlier link."""
    require_staff(actor)
    reread(house)
    if house.is_extinct:
        raise Refusal("extinct", f"{house} is extinct.", field="house")
    record_staff_action(actor, f"Made an invitation to {house}", url=house.get_absolute_url())
    Invitation.objects.filter(house=house).delete()
    invitation = new_invitation(house, player)
    invitation.save()
    return invitation


def new_invitation(house: House, player: str) -> Invitation:
    """It is not saved."""
    nonce, expires_at = secrets.token_hex(_NONCE_LENGTH // 2), timezone.now() + INVITATION_LASTS
    return Invitation(house=house, player=player, nonce=nonce, expires_at=expires_at)


@write_lock()
def revoke_invitation(*, actor: Member, invitation: Invitation) -> None:
    require_staff(actor)
    if not Invitation.objects.filter(pk=invitation.pk, taken_by=None).delete()[0]:
        raise Refusal.stale("This link was already used. Change the House's holders instead.")
    record_staff_action(actor, f"Revoked {invitation}", url=invitation.house.get_absolute_url())


def invitation_with(key: str) -> Invitation:
    nonce = key[:_NONCE_LENGTH]
    found = Invitation.objects.open().filter(nonce=nonce).first() if nonce.isalnum() else None
    if found is None or not constant_time_compare(found.key, key):
        raise dead_link()
    return found


def dead_link() -> Refusal:
    message = "This link was used, has run out or was replaced. Ask staff for a new one."
    return Refusal("dead_link", message)


@write_lock()
def accept_invitation(*, actor: Member, key: str) -> House:
    """The lock lets only the first of two people find it open."""
    reread(actor)
    require_not_deleted(actor)
    invitation = invitation_with(key)
    house = invitation.house
    if holds(actor, house):
        raise Refusal("already_holder", f"You already hold {house}, so the link is still unused.")
    invitation.taken_by = actor
    invitation.save(update_fields=["taken_by"])
    news, url = f"{actor} now holds {house}, by invitation", house.get_absolute_url()
    notify(house.holders.filter(is_staff=False), f"{news}.", url)
    notify_staff(f"{news}.", reverse("invitations"), but=actor)
    house.holders.add(actor)
    house.requests.filter(member=actor).delete()
    record_staff_action(None, news, url=url)
    listener().holders_changed(actor, house)
    return house
