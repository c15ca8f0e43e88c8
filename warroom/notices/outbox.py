"""Sending what waits. It takes no write lock, and no transaction is open while Discord answers."""

from collections.abc import Callable
from datetime import timedelta
from time import monotonic

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from warroom.notices import discord
from warroom.notices.models import Delivery, Webhook
from warroom.notices.services import notify_staff

State = Delivery.State

MAX_FAILURES = 8
FIRST_RETRY = timedelta(seconds=30)  # doubled each time, so about an hour in all
LEASE = timedelta(minutes=5)
SECONDS_A_RUN = 3.0  # the clock's sweep may be waiting for this same worker


def deliver(is_public: Callable[[int], bool]) -> None:
    """`is_public` takes a topic's id, since staff may have hidden it after a post was queued."""
    stop_at = monotonic() + SECONDS_A_RUN
    busy = list(Webhook.objects.filter(deliveries__state__in=Delivery.UNSENT).distinct())
    while busy and monotonic() < stop_at:
        webhook = busy.pop(0)
        if _send_next(webhook, is_public):
            busy.append(webhook)


def _send_next(webhook: Webhook, is_public: Callable[[int], bool]) -> bool:
    """Only the oldest unsent post may go, which keeps the order. Says whether the queue moved."""
    post, now = webhook.deliveries.filter(state__in=Delivery.UNSENT).first(), timezone.now()
    if post is None or post.state in Delivery.STUCK or post.due_at > now:
        return False
    if Webhook.objects.filter(pk=webhook.pk, rests_until__gt=now).exists():
        return False
    was_abandoned = post.state == State.SENDING
    unclaimed = Delivery.objects.filter(pk=post.pk, state=post.state, due_at=post.due_at)
    if not unclaimed.update(state=State.SENDING, due_at=now + LEASE):
        return False
    if was_abandoned:
        answer = discord.Answer("unknown", "The site stopped while it was sending this.")
    elif webhook.topic_id is None and not is_public(post.topic_id):
        Delivery.objects.filter(pk=post.pk).update(state=State.DROPPED)
        return True
    else:
        answer = discord.send(webhook.address, post.text)
    _record(post, answer)
    return answer.fate == "sent"


@transaction.atomic
def _record(post: Delivery, answer: discord.Answer) -> None:
    failures, wait = post.failures, timedelta(seconds=answer.wait)
    state = {
        "sent": State.SENT,
        "slow_down": State.WAITING,
        "unknown": State.UNKNOWN,
    }.get(answer.fate, State.FAILED)
    if answer.fate == "try_again":
        failures, wait = failures + 1, FIRST_RETRY * 2**failures
        state = State.WAITING if failures < MAX_FAILURES else State.FAILED
    Delivery.objects.filter(pk=post.pk).update(
        state=state, failures=failures, due_at=timezone.now() + wait, problem=answer.problem
    )
    if answer.wait:
        _rest(post.webhook, timedelta(seconds=answer.wait))
    if answer.fate == "gone":
        Webhook.objects.filter(pk=post.webhook_id).update(is_gone=True, address="")
    if state in Delivery.STUCK:
        notify_staff(f"Posts to {post.webhook} have stopped. {answer.problem}", reverse("outbox"))


def _rest(webhook: Webhook, length: timedelta) -> None:
    """Discord counts the posts to all of a webhook's threads together."""
    bare = webhook.address.partition("?")[0]
    same = Q(address=bare) | Q(address__startswith=f"{bare}?")
    Webhook.objects.filter(same).update(rests_until=timezone.now() + length)
