"""Deleting an account. Its row stays, emptied, so that history keeps the name and nobody else
can take it. Whatever was waiting for the member is ended or handed on."""

from django.urls import reverse

from battles.games.azgh_raban.services.leaving import leave_the_tavern
from battles.games.beer_cart import services as beer_cart
from battles.games.beer_cart.models import Match
from battles.models import Topic, Wait
from battles.plots.services.stopping import leave_plots
from battles.services.captains import replace_if_departed
from battles.services.declarations import lapse_stale_declarations
from ledgers.services.leaving import leave_the_realm
from warroom.accounts.models import Member
from warroom.accounts.services import close_account
from warroom.accounts.viewer import require_not_deleted, require_staff
from warroom.core.errors import Refusal
from warroom.core.words import listed
from warroom.discord.models import Link
from warroom.notices.models import MailWish
from warroom.notices.services import notify_staff
from warroom.world.lock import reread, write_lock
from warroom.world.models import Receipt
from warroom.world.services import record_staff_action


@write_lock()
def delete_own_account(*, member: Member) -> None:
    """The caller has checked that it is the member who asks."""
    reread(member)
    require_deletable(member)
    if member.is_staff:
        record_staff_action(member, "Deleted their own account")
    _delete(member, member, f"{member} deleted their account.")


@write_lock()
def delete_account(*, actor: Member, member: Member, reason: str) -> None:
    reread(actor, member)
    require_may_delete(actor, member)
    record_staff_action(actor, f"Deleted the account of {member}", reason=reason)
    _delete(actor, member, f"{actor} deleted the account of {member}.")


def require_may_delete(actor: Member, member: Member) -> None:
    require_staff(actor)
    if member == actor:
        raise Refusal.forbidden("Delete your own account from its page, which checks who you are.")
    require_deletable(member)


def require_deletable(member: Member) -> None:
    require_not_deleted(member)
    other_staff = Member.objects.filter(is_staff=True, is_active=True).exclude(pk=member.pk)
    if member.is_staff and not other_staff.exists():
        raise Refusal("last_staff", "The site needs one member of staff. Appoint another first.")


def _delete(actor: Member, member: Member, news: str) -> None:
    leave_the_tavern(actor=actor, member=member)
    _leave_the_beer_cart(member)
    close_account(member)  # before the captaincies, since staff may captain any side
    if left_to_staff := leave_the_realm(actor=actor, member=member):
        news += f" Staff now act for {listed(left_to_staff)}."
    for party in member.captaincies.exclude(topic__state__in=Topic.OVER):
        replace_if_departed(party, actor)
    lapse_stale_declarations()
    leave_plots(member)
    Wait.objects.filter(who=member).delete()
    member.notices.all().delete()
    MailWish.objects.filter(member=member).delete()
    Link.objects.filter(member=member).delete()
    member.deliveries.all().delete()
    Receipt.objects.filter(member=member).delete()
    notify_staff(news, reverse("members"), but=actor)


def _leave_the_beer_cart(member: Member) -> None:
    own = Match.objects.filter(armies__member=member, armies__is_computer=False)
    for match in own.exclude(state__in=Match.OVER).distinct():
        end = beer_cart.concede if match.has_begun else beer_cart.decline
        end(actor=member, match=match)
