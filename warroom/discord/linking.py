"""Tying a Discord account to a member.

An invitation is signed and not stored, so that /link answers without waiting to write.
"""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from allauth.socialaccount.models import SocialAccount
from django.core import signing
from django.urls import reverse

from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer, require_not_deleted
from warroom.core.errors import Refusal
from warroom.discord.buttons import clipped
from warroom.discord.models import Link
from warroom.web.receipts import Once, digest_of
from warroom.world.lock import reread, write_lock
from warroom.world.models import Receipt

LASTS = timedelta(minutes=10)
_SALT = "a link to Discord"


@dataclass(frozen=True)
class Account:
    """One at Discord."""

    user_id: str
    name: str


class NotLinked(Refusal):
    def __init__(self) -> None:
        super().__init__("not_linked", "First link your account on the site.", status=403)


def member_of(user_id: str) -> Member | None:
    return Member.objects.filter(discord_link__user_id=user_id, is_active=True).first()


def linked(viewer: Viewer) -> Member:
    if viewer.member is None:
        raise NotLinked
    return viewer.member


def invite(account: Account) -> str:
    """The path of the page that confirms it."""
    told = [account.user_id, clipped(account.name, 32), secrets.token_urlsafe(6)]
    return reverse("link-discord", args=[signing.dumps(told, salt=_SALT)])


def invited_by(key: str) -> Account:
    again = "Type /link in Discord for a new one."
    try:
        user_id, name, _ = signing.loads(key, salt=_SALT, max_age=LASTS)
    except signing.BadSignature:
        raise Refusal(
            "expired", f"This link is too old, or incomplete. {again}", status=410
        ) from None
    if Receipt.objects.filter(key=digest_of(key)).exists():
        raise Refusal("used", f"This link has been used. {again}", status=410)
    return Account(user_id, name)


def has_accepted(member: Member, key: str) -> bool:
    is_linked = Link.objects.filter(member=member).exists()
    return is_linked and bool(Once(member, key, key).earlier_answer())


def signs_in_with(member: Member) -> Account | None:
    social = SocialAccount.objects.filter(user=member, provider="discord").first()
    return Account(social.uid, str(social.extra_data.get("username", ""))) if social else None


@write_lock(catch_up=False)
def accept_invitation(*, member: Member, key: str, wants_messages: bool) -> None:
    link(member=member, account=invited_by(key), wants_messages=wants_messages)
    Once(member, key, key).is_first()


@write_lock(catch_up=False)
def link(*, member: Member, account: Account, wants_messages: bool = False) -> None:
    """The caller has checked that the account's owner asks. Any earlier link of either ends."""
    reread(member)
    require_not_deleted(member)
    others = SocialAccount.objects.filter(provider="discord", uid=account.user_id)
    if others.exclude(user=member).exists():
        message = "Another member signs in with that Discord account, so it cannot be yours too."
        raise Refusal("taken", message, status=409)
    Link.objects.filter(user_id=account.user_id).exclude(member=member).delete()
    Link.objects.filter(member=member).exclude(user_id=account.user_id).delete()
    told = {"user_id": account.user_id, "name": account.name, "wants_messages": wants_messages}
    Link.objects.update_or_create(member=member, defaults=told)


@write_lock(catch_up=False)
def unlink(*, member: Member) -> None:
    Link.objects.filter(member=member).delete()


@write_lock(catch_up=False)
def choose_messages(*, member: Member, wants_messages: bool) -> None:
    Link.objects.filter(member=member).update(wants_messages=wants_messages)
