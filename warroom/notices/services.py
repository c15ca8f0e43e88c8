from collections.abc import Iterable

from django.conf import settings
from django.utils import timezone

from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.notices.models import Forum, MailWish, Notice
from warroom.world.lock import write_lock
from warroom.world.services import record_staff_action


def notify(
    members: Iterable[Member | None],
    text: str,
    url: str,
    *,
    but: Member | None = None,
    key: str = "",
) -> None:
    """`but` is whoever caused the news, and so needs no telling.

    With a `key`, it takes the place of the member's last notice with that key.
    """
    told = [it for it in set(members) if it is not None and it.is_active and it != but]
    if key:
        Notice.objects.filter(member__in=told, key=key).delete()
    wishes = MailWish.objects.values_list("member", flat=True) if settings.EMAIL_ENABLED else ()
    mail_at = dict.fromkeys(wishes, timezone.now())
    Notice.objects.bulk_create(
        Notice(member=member, text=text, url=url, key=key, mail_at=mail_at.get(member.pk))
        for member in told
    )


def notify_staff(text: str, url: str, *, but: Member | None = None, key: str = "") -> None:
    notify(Member.objects.filter(is_staff=True), text, url, but=but, key=key)


def withdraw_notices(key: str, member: Member | None = None) -> None:
    """What they asked for no longer waits. With no `member`, everybody's."""
    (member.notices if member else Notice.objects).filter(key=key).delete()


def mark_read(*, member: Member, notices: Iterable[Notice]) -> None:
    member.notices.filter(pk__in=[it.pk for it in notices if not it.is_read]).update(is_read=True)


@write_lock()
def describe_forum(*, actor: Member, style: str, post_limit: int | None) -> None:
    require_staff(actor)
    Forum(pk=1, style=style, post_limit=post_limit).save()
    limit = f"{post_limit:,} characters" if post_limit else "the usual limit"
    record_staff_action(actor, f"Set the forum's posts to {style}, split at {limit}")
