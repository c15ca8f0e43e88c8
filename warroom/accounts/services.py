import hashlib
import secrets
from datetime import timedelta

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from warroom.accounts.models import Member, ResetLink, SetupLink, Token
from warroom.core.errors import Refusal

RESET_LINK_LASTS = timedelta(hours=24)


def _digest(secret: str) -> str:
    # The secrets are long and random, so a fast hash with no salt is enough.
    return hashlib.sha256(secret.encode()).hexdigest()


def make_token(*, member: Member, name: str, is_read_only: bool = False) -> str:
    """Returns the token itself, which can never be read again."""
    secret = f"wr_{secrets.token_hex(24)}"
    Token.objects.create(
        member=member,
        name=name,
        prefix=secret[:9],
        digest=_digest(secret),
        is_read_only=is_read_only,
    )
    return secret


def revoke_token(*, member: Member, token_id: int) -> None:
    member.tokens.filter(pk=token_id).delete()


def find_token(secret: str) -> Token | None:
    tokens = Token.objects.select_related("member").filter(member__is_active=True)
    return tokens.filter(digest=_digest(secret)).first()


@transaction.atomic
def issue_setup_key() -> str | None:
    """A new key for the set-up link, unless some member of staff can already sign in."""
    SetupLink.objects.all().delete()
    staff = Member.objects.filter(is_staff=True, is_active=True)
    if staff.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists():
        return None
    key = secrets.token_urlsafe(24)
    SetupLink.objects.create(digest=_digest(key))
    return key


def is_setup_key(key: str) -> bool:
    return SetupLink.objects.filter(digest=_digest(key)).exists()


@transaction.atomic
def make_first_staff(*, key: str, username: str, password: str) -> Member:
    used, _ = SetupLink.objects.filter(digest=_digest(key)).delete()
    if not used:
        raise Refusal.forbidden("This set-up link has been used.")
    return Member.objects.create_user(username, password=password, is_staff=True)


def make_reset_key(member: Member) -> str:
    """Returns the key itself, which can never be read again. It replaces any earlier one."""
    key = secrets.token_hex(24)
    details = {
        "digest": _digest(key),
        "password_digest": _digest(member.password),
        "expires_at": timezone.now() + RESET_LINK_LASTS,
    }
    ResetLink.objects.update_or_create(member=member, defaults=details)
    return key


def owner_of_reset_key(key: str) -> Member:
    link = ResetLink.objects.filter(digest=_digest(key), expires_at__gt=timezone.now()).first()
    if link is None or link.password_digest != _digest(link.member.password):
        message = "This link was used, has run out or was replaced. Ask staff for a new one."
        raise Refusal("dead_link", message)
    return link.member


def close_account(member: Member) -> None:
    """Leaves the name, and nothing that could sign in or say who the member was."""
    member.set_unusable_password()
    member.is_active = member.is_staff = member.is_superuser = member.is_demo = False
    member.email = member.first_name = member.last_name = ""
    member.last_login = None
    member.save()
    for model in (Token, ResetLink):
        model.objects.filter(member=member).delete()
    for model in (EmailAddress, SocialAccount):
        model.objects.filter(user=member).delete()
    # A session names its member only inside its signed data.
    sessions = Session.objects.iterator()
    own = [it.pk for it in sessions if it.get_decoded().get(SESSION_KEY) == str(member.pk)]
    Session.objects.filter(pk__in=own).delete()
