"""Reset links from staff, for a member who cannot get one by e-mail."""

from django.urls import reverse

from warroom.accounts import services as accounts
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_not_deleted, require_staff
from warroom.core.errors import Refusal
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock
from warroom.world.services import record_staff_action


def require_may_reset(actor: Member, member: Member) -> None:
    require_staff(actor)
    require_not_deleted(member)
    if member == actor:  # or a stranger at their keyboard would need no password
        raise Refusal.forbidden("Change your own password under your account, or ask other staff.")


@write_lock()
def issue_reset_key(*, actor: Member, member: Member, reason: str) -> str:
    """The key is for the caller to show once. It must reach no log, notice or receipt."""
    reread(actor, member)
    require_may_reset(actor, member)
    record_staff_action(actor, f"Issued a password reset link for {member}", reason=reason)
    news = (
        f"{actor} issued a link that resets your password. "
        "If you did not ask for it, change your password, which ends the link."
    )
    notify([member], news, reverse("account"))
    return accounts.make_reset_key(member)


@write_lock(catch_up=False)
def use_reset_key(*, key: str, password: str) -> Member:
    """The new password ends the link, and every session that the old one began."""
    member = accounts.owner_of_reset_key(key)
    member.set_password(password)
    member.save(update_fields=["password"])
    notify([member], "Your password was reset with a link from staff.", reverse("account"))
    return member
