from collections.abc import Iterable

from warroom.accounts.models import Member
from warroom.notices.models import Notice


def notify(
    members: Iterable[Member | None], text: str, url: str, *, but: Member | None = None
) -> None:
    """`but` is whoever caused the news, and so needs no telling."""
    Notice.objects.bulk_create(
        Notice(member=member, text=text, url=url)
        for member in set(members)
        if member is not None and member != but
    )


def notify_staff(text: str, url: str, *, but: Member | None = None) -> None:
    notify(Member.objects.filter(is_staff=True), text, url, but=but)


def mark_read(*, member: Member, notices: Iterable[Notice]) -> None:
    member.notices.filter(pk__in=[it.pk for it in notices if not it.is_read]).update(is_read=True)
