from collections.abc import Iterable
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.notices.models import Forum, MailWish, Notice
from warroom.world.lock import write_lock
from warroom.world.services import record_staff_action


class News(NamedTuple):
    members: Iterable[Member | None]
    text: str
    url: str
    key: str = ""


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
    notify_each([News([it for it in members if it != but], text, url, key)])


def notify_each(items: Iterable[News]) -> None:
    """In a fixed number of queries."""
    wishes = MailWish.objects.values_list("member", flat=True) if settings.EMAIL_ENABLED else ()
    mail_at = dict.fromkeys(wishes, timezone.now())
    notices = [
        Notice(member=it, text=text, url=url, key=key, mail_at=mail_at.get(it.pk))
        for members, text, url, key in items
        for it in set(members)
        if it is not None and it.is_active
    ]
    if keyed := {(it.member_id, it.key) for it in notices if it.key}:
        members, keys = map(set, zip(*keyed, strict=True))
        older = Notice.objects.filter(member__in=members, key__in=keys)
        if len(keys) > 1:
            found = older.values_list("pk", "member", "key")
            older = Notice.objects.filter(pk__in=[it[0] for it in found if it[1:] in keyed])
        older.delete()
    Notice.objects.bulk_create(notices)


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
