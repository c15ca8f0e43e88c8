"""Connecting webhooks, queueing posts for them, and what staff do about a post that is stuck."""

from collections.abc import Collection, Iterable

from django.db.models import Q
from django.utils import timezone

from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.notices.addresses import require_allowed
from warroom.notices.models import Delivery, Webhook
from warroom.notices.outbox import keep
from warroom.world.lock import reread, write_lock
from warroom.world.services import record_staff_action


def webhooks_for(topic_id: int, *, is_public: bool) -> list[Webhook]:
    """An address that is connected both to the topic and to the world is told once."""
    own = Q(topic_id=topic_id)
    found = Webhook.objects.filter(own | Q(topic_id=None) if is_public else own, is_gone=False)
    found = found.exclude(battles=Webhook.Battles.NONE)
    return list({webhook.address: webhook for webhook in found}.values())


def enqueue(webhook: Webhook, topic_id: int, parts: Iterable[str], key: str = "") -> None:
    """In the caller's transaction, so that a write which is undone posts nothing."""
    Delivery.objects.bulk_create(
        Delivery(webhook=webhook, topic_id=topic_id, key=key, text=text) for text in parts
    )


def enqueue_drawn(
    webhook: Webhook, kind: str, keys: list[str], topic_id: int | None = None, edition: str = ""
) -> None:
    """Posts that are drawn as they are sent. A key that the webhook has had is passed over."""
    had = set(webhook.deliveries.filter(kind=kind, key__in=keys).values_list("key", flat=True))
    alike = {"webhook": webhook, "kind": kind, "topic_id": topic_id, "edition": edition}
    new = [Delivery(key=key, **alike) for key in keys if key not in had]
    Delivery.objects.bulk_create(new, ignore_conflicts=True)


@write_lock()
def connect(
    *,
    actor: Member,
    name: str,
    address: str,
    topic_id: int | None = None,
    battles: str = Webhook.Battles.EVERY_TURN,
    news: Collection[str] = (),
) -> Webhook:
    require_staff(actor)
    require_allowed(address)
    if Webhook.objects.filter(address=address, topic_id=topic_id).exists():
        raise Refusal("already_connected", "That webhook is connected already.", field="address")
    # The log is public, and a name could tell of a hidden topic.
    record_staff_action(actor, "Connected a Discord webhook")
    return Webhook.objects.create(
        name=name,
        address=address,
        topic_id=topic_id,
        battles=battles,
        news=dict.fromkeys(news, timezone.now().isoformat()),
    )


@write_lock()
def choose_news(*, actor: Member, webhook: Webhook, battles: str, news: Collection[str]) -> None:
    require_staff(actor)
    reread(webhook)
    if Delivery.Kind.DESK not in news:  # the channel may be opened to others next
        shown = webhook.deliveries.filter(kind=Delivery.Kind.DESK).exclude(key="")
        for post in shown:
            keep("", post)
        shown.update(key="")
    now = timezone.now().isoformat()
    webhook.battles, webhook.news = battles, {it: webhook.news.get(it, now) for it in news}
    webhook.save(update_fields=["battles", "news"])
    record_staff_action(actor, "Changed what a Discord webhook gets")


@write_lock()
def replace_address(*, actor: Member, webhook: Webhook, address: str) -> None:
    """What was waiting goes to the new address. A post that may have arrived still waits."""
    require_staff(actor)
    require_allowed(address)
    Webhook.objects.filter(pk=webhook.pk).update(address=address, is_gone=False, rests_until=None)
    webhook.deliveries.filter(state=Delivery.State.FAILED).update(**_afresh())
    record_staff_action(actor, "Changed a Discord webhook's address")


@write_lock()
def disconnect(*, actor: Member, webhook: Webhook) -> None:
    require_staff(actor)
    webhook.delete()
    record_staff_action(actor, "Removed a Discord webhook")


@write_lock()
def resend(*, actor: Member, delivery: Delivery) -> None:
    require_staff(actor)
    if Webhook.objects.filter(deliveries=delivery, is_gone=True).exists():
        raise Refusal("webhook_gone", "Discord no longer knows that webhook. Give a new address.")
    _release(delivery, _afresh())


@write_lock()
def skip(*, actor: Member, delivery: Delivery) -> None:
    require_staff(actor)
    if Webhook.objects.filter(deliveries=delivery, is_gone=True).exists():
        raise Refusal("webhook_gone", "That webhook is gone. Give a new address, or remove it.")
    _release(delivery, {"state": Delivery.State.DROPPED})
    record_staff_action(actor, "Skipped a post to Discord")


def _afresh() -> dict[str, object]:
    return {"state": Delivery.State.WAITING, "failures": 0, "due_at": timezone.now(), "problem": ""}


def _release(delivery: Delivery, changes: dict[str, object]) -> None:
    if not Delivery.objects.filter(pk=delivery.pk, state__in=Delivery.STUCK).update(**changes):
        raise Refusal.stale("That post is no longer stuck.")
