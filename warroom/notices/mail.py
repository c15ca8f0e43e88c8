"""Notices by e-mail: one letter for all that a member has not read."""

import logging
from datetime import timedelta
from time import monotonic

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import send_mail
from django.urls import reverse
from django.utils import timezone

from warroom.accounts.models import Member
from warroom.core.text import without_direction_controls
from warroom.core.words import counted
from warroom.notices.models import MailWish, Notice
from warroom.world.models import World

RETRY_AFTER = timedelta(minutes=10)
GIVE_UP_AFTER = timedelta(days=1)
SECONDS_A_RUN = 3.0

logger = logging.getLogger(__name__)


def address_of(member: Member) -> str | None:
    """Only a confirmed one, or anyone could have the site write to a stranger."""
    confirmed = EmailAddress.objects.filter(user=member, verified=True).order_by("-primary")
    address: str | None = confirmed.values_list("email", flat=True).first()
    return address


def set_wish(*, member: Member, wants_mail: bool) -> None:
    if wants_mail:
        MailWish.objects.get_or_create(member=member)
    else:
        MailWish.objects.filter(member=member).delete()
        member.notices.exclude(mail_at=None).update(mail_at=None)


def send_due() -> None:
    now, stop_at = timezone.now(), monotonic() + SECONDS_A_RUN
    for member in Member.objects.filter(notices__mail_at__lte=now).distinct():
        if monotonic() > stop_at:
            return
        due = list(member.notices.filter(mail_at__lte=now).order_by("id"))
        rows = Notice.objects.filter(pk__in=[notice.pk for notice in due])
        # Postponing them claims them, and is also the retry if the letter fails.
        if not rows.filter(mail_at__lte=now).update(mail_at=now + RETRY_AFTER):
            continue
        news = [it for it in due if not it.is_read and now - it.at < GIVE_UP_AFTER]
        try:
            if news and member.is_active and (address := address_of(member)):
                _write_to(address, news)
        except OSError as error:
            logger.warning("Could not mail notices to %s: %s", member, error)
        else:
            rows.update(mail_at=None)


def _write_to(address: str, news: list[Notice]) -> None:
    site = settings.SITE_URL
    items = [f"{it.text}\n{site}{it.url}" if site else it.text for it in news]
    how_to_stop = f"To stop these letters, go to {site + reverse('notices') if site else 'Notices'}"
    subject = " ".join(f"{World.load().name}: {counted(len(news), 'new notice')}".split())
    body = without_direction_controls("\n\n".join([*items, how_to_stop]))
    send_mail(subject, body, None, [address])
