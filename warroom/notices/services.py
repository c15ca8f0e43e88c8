from collections.abc import Iterable

from django.conf import settings
from django.utils import timezone

from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.notices.models import Forum, MailWish, Notice
from warroom.world.lock import write_lock
from warroom.world.services import record_staff_action


def notify(
    members: Iterable[Member | None], text: str, url: str, *, but: Member | None = None
) -> None:
    """`but` is whoever caused the news, and so needs no telling."""
    wishes = MailWish.objects.values_list("member", flat=True) if settings.EMAIL_ENABLED else ()
    mail_at = dict.fromkeys(wishes, timezone.now())
    Notice.objects.bulk_create(
        Notice(member=member, text=text, url=url, mail_at=mail_at.get(member.pk))
        for member in set(members)
        if member is not None and member.is_active and member != but
    )


def notify_staff(text: str, url: str, *, but: Member | None = None) -> None:
    notify(Member.objects.filter(is_staff=True), text, url, but=but)


def mark_read(*, member: Member, notices: Iterable[Notice]) -> None:
    member.notices.filter(pk__in=[it.pk for it in notices if not it.is_read]).update(is_read=True)


@write_lock()
def describe_forum(*, actor: Member, style: str, post_limit: int | None) -> None:
    require_staff(actor)
    Forum(pk=1, style=style, post_limit=post_limit).save()
    limit = f"{post_limit:,} characters" if post_limit else "the usual limit"
    record_staff_action(actor, f"Set the forum's posts to {style}, split at {limit}")
