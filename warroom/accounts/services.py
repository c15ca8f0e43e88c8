import hashlib
import secrets

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction

from warroom.accounts.models import Member, SetupLink, Token
from warroom.errors import Refusal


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
