"""Looking for news when something has changed, and sending all that waits."""

import logging
from collections.abc import Callable
from datetime import timedelta
from time import monotonic

from django.db.models import Max
from django.utils import timezone

from battles.reports.feed import is_public
from warroom.discord.models import Lookout
from warroom.discord.news import battles, desk, direct, realm
from warroom.notices import outbox
from warroom.notices.channels import Draw, busy_channels
from warroom.notices.discord import Message
from warroom.notices.models import Delivery, Notice, Webhook
from warroom.web.receipts import digest_of
from warroom.world.lock import current_stamp

Kind = Delivery.Kind

LEASE = timedelta(minutes=2)
SLOW_LOOK = 0.5  # seconds. After a longer one it rests, to leave the worker to the clock.
_REST_FACTOR = 9

_CHOSEN: dict[str, tuple[Callable[[Webhook, str], None], Draw]] = {
    Kind.MARCHES: (realm.look_for_lines, realm.draw_line),
    Kind.CONTACTS: (realm.look_for_contacts, realm.draw_contact),
    Kind.TOURNEYS: (realm.look_for_lines, realm.draw_line),
    Kind.CHRONICLE: (realm.look_for_a_week, realm.draw_week),
    Kind.DESK: (desk.look, desk.draw),
}

logger = logging.getLogger(__name__)


def tell() -> None:
    try:
        look()
    except Exception:  # what is queued can still go
        logger.exception("Looking for news for Discord failed")
    outbox.deliver([*busy_channels(draw), *direct.busy_inboxes()])


def look() -> None:
    """One worker at a time, and never under the write lock."""
    wishes = list(direct.wishes().values_list("pk", "was_restored"))
    if not wishes and not Webhook.objects.exists():
        return
    now = timezone.now()
    # A notice can be left with no lock. The hour brings a week's end.
    newest_notice = Notice.objects.aggregate(pk=Max("pk"))["pk"]
    mark = digest_of([current_stamp(), newest_notice, wishes, f"{now:%F %H}"])
    last, _ = Lookout.objects.get_or_create(pk=1, defaults={"free_at": now})
    if last.mark == mark or last.free_at > now:
        return
    if not Lookout.objects.filter(free_at=last.free_at).update(free_at=now + LEASE):
        return
    began = monotonic()
    _look_everywhere()
    took = monotonic() - began
    rest = timedelta(seconds=took * _REST_FACTOR)
    Lookout.objects.update(mark=mark, free_at=now + rest if took > SLOW_LOOK else last.free_at)


def _look_everywhere() -> None:
    battles.look()
    for webhook in Webhook.objects.filter(is_gone=False):
        for kind in webhook.news:
            _CHOSEN[kind][0](webhook, kind)
    direct.look()


def draw(webhook: Webhook, post: Delivery) -> Message | None:
    """Who may see it is asked now, since staff may have hidden it after it was queued."""
    if post.kind == Kind.BATTLE:
        return battles.draw_battle(webhook, post)
    if post.kind == Kind.RESULT:
        return battles.draw_result(webhook, post)
    if post.kind:
        return _CHOSEN[post.kind][1](webhook, post) if post.kind in webhook.news else None
    is_shown = webhook.topic_id is not None or is_public(post.topic_id or 0)
    return Message(post.text) if is_shown else None
