"""The staff desk's queue, as one message. It is posted afresh when something joins it."""

from dataclasses import replace

from django.db import transaction
from django.urls import reverse

from battles.plots.access import runners_of
from battles.plots.selectors.lists import Waiting
from battles.posts.blocks import Heading, Line
from battles.selectors.waiting import Step
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.dashboard.desk import Row, staff_rows
from warroom.discord.news.fitting import fitted, link_to
from warroom.discord.waiting import Thing, things_of
from warroom.notices.discord import Message
from warroom.notices.models import Delivery, Webhook
from warroom.notices.outbox import keep
from warroom.notices.webhooks import enqueue_drawn
from warroom.web.receipts import digest_of

_KEY = "queue"


def look(webhook: Webhook, kind: str) -> None:
    things = _queue()
    subjects = {digest_of(it.subject)[:12] for it in things}
    edition = " ".join([digest_of([it.text for it in things]), *sorted(subjects)])
    post = webhook.deliveries.filter(kind=kind, key=_KEY).first()
    if post and subjects <= set(post.edition.split()):
        keep(edition, post)
    elif subjects:
        with transaction.atomic():  # an edit would alert nobody
            if post:
                Delivery.objects.filter(pk=post.pk).update(key="")
                keep("", post)
            enqueue_drawn(webhook, kind, [_KEY], edition=edition)


def draw(webhook: Webhook, post: Delivery) -> Message | None:
    if not post.key:
        return None
    things = _queue()
    if not things and not post.message_id:
        return None
    heading = f"Waiting for staff: {len(things)}" if things else "Nothing waits for staff"
    body = [Heading(heading), *(Line(f"• {it.text}") for it in reversed(things))]
    return Message(fitted(body, link_to(reverse("staff-desk"), "The desk")))


def _queue() -> list[Thing]:
    """All staff read the channel, so it has no plot that any of them is kept out of."""
    staff = list(Member.objects.filter(is_staff=True, is_active=True).order_by("id"))
    if not staff:
        return []

    def is_for_all(row: Row) -> bool:
        return not isinstance(row.item, Waiting) or runners_of(row.item.plot).count() == len(staff)

    viewer = Viewer(staff[0])
    rows = [it for it in staff_rows(viewer)[0] if is_for_all(it)]
    return [_named(row, it) for row, it in zip(rows, things_of(viewer, rows), strict=True)]


def _named(row: Row, thing: Thing) -> Thing:
    """The channel is addressed to nobody, so it says who must act."""
    if not isinstance(step := row.item, Step):
        return thing
    who = f"{step.who} is late, and" if step.who else "Staff"
    return replace(thing, text=f"{step.topic}: {who} must {step.what}")
