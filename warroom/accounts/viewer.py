"""Who is looking, and who may act."""

from dataclasses import dataclass
from typing import Self

from django.http import HttpRequest

from warroom.accounts.models import Member
from warroom.core.errors import Refusal


@dataclass(frozen=True)
class Viewer:
    member: Member | None = None

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        return cls(request.user if isinstance(request.user, Member) else None)

    @property
    def is_staff(self) -> bool:
        return self.member is not None and self.member.is_staff


def signed_in(request: HttpRequest) -> Member:
    """For views behind `login_required`."""
    assert isinstance(request.user, Member)
    return request.user


def require_staff(actor: Member) -> None:
    if not actor.is_staff:
        raise Refusal.forbidden("Only staff can do that.")


def require_not_deleted(member: Member) -> None:
    if not member.is_active:
        raise Refusal("deleted", f"{member}'s account was deleted.", status=409)
