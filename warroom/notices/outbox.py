"""Sending what waits. It takes no write lock, and no transaction is open while Discord answers."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Iterable
from datetime import timedelta
from time import monotonic
from typing import Any

from django.db import transaction
from django.db.models import Case, QuerySet, Value, When
from django.utils import timezone

from warroom.notices.discord import UNKNOWN_MESSAGE, Answer, Message
from warroom.notices.models import Delivery

State = Delivery.State

MAX_FAILURES = 8
FIRST_RETRY = timedelta(seconds=30)  # doubled each time, so about an hour in all
SECONDS_A_RUN = 3.0  # the clock's sweep may be waiting for this same worker

logger = logging.getLogger(__name__)


class Queue(ABC):
    """The posts for one channel or one member."""

    posts: QuerySet[Delivery]
    lease = timedelta(minutes=5)  # after which a sender is taken for dead
    takes_a_nonce = False  # so that Discord knows a new message which is sent twice

    @abstractmethod
    def is_resting(self) -> bool:
        """Whether Discord's rate limit is spent."""

    @abstractmethod
    def draw(self, post: Delivery) -> Message | None:
        """As things now stand. None if it should not be there."""

    @abstractmethod
    def send(self, post: Delivery, message: Message | None) -> Answer:
        """Posts it; or, once it has a `message_id`, edits or deletes it."""

    @abstractmethod
    def heed(self, post: Delivery, answer: Answer) -> None:
        """Whatever follows from an answer, beyond the post's new `state`."""


def keep(edition: str, post: Delivery) -> None:
    """Has a message drawn and sent again if it is behind. Changes that pile up go as one."""
    if post.edition != edition:
        is_idle = When(state__in=(State.SENT, State.DROPPED), then=Value(State.WAITING))
        state = Case(is_idle, default="state")
        Delivery.objects.filter(pk=post.pk).update(edition=edition, state=state)


def deliver(queues: Iterable[Queue]) -> None:
    stop_at, busy = monotonic() + SECONDS_A_RUN, list(queues)
    while busy and monotonic() < stop_at:
        queue = busy.pop(0)
        try:
            if _send_next(queue):
                busy.append(queue)
        except Exception:  # or one post that cannot be drawn would stop every channel
            logger.exception("A post for Discord failed")


def _send_next(queue: Queue) -> bool:
    """Only the oldest unsent post may go, which keeps the order. Says whether the queue moved."""
    post, now = queue.posts.filter(state__in=Delivery.UNSENT).first(), timezone.now()
    if post is None or post.state in Delivery.STUCK or post.due_at > now or queue.is_resting():
        return False
    message, may_repeat = queue.draw(post), bool(post.message_id) or queue.takes_a_nonce
    unclaimed = Delivery.objects.filter(
        pk=post.pk, state=post.state, due_at=post.due_at, message_id=post.message_id
    )
    if not unclaimed.update(state=State.SENDING, due_at=now + queue.lease):
        return False
    if post.state == State.SENDING and not may_repeat:
        answer = Answer("unknown", "The site stopped while it was sending this.")
    elif message is None and not post.message_id:
        _store(post, State.DROPPED, due_at=now, problem="")
        return True
    elif post.message_id and message == Message(post.text):
        answer = Answer("sent")
    else:
        answer = queue.send(post, message)
    _record(queue, post, message, answer, may_repeat)
    return post.state not in Delivery.STUCK


@transaction.atomic
def _record(
    queue: Queue, post: Delivery, message: Message | None, answer: Answer, may_repeat: bool
) -> None:
    wait = timedelta(seconds=answer.wait)
    changes: dict[str, Any] = {"problem": answer.problem}
    if message and (answer.fate == "sent" or not post.message_id):
        changes["text"] = message.text
    if post.message_id and (
        answer.code == UNKNOWN_MESSAGE or (answer.fate == "sent" and not message)
    ):
        state = State.WAITING if message else State.DROPPED
        changes = {"message_id": "", "doubted_at": None, "problem": ""}
    elif answer.fate == "sent":
        # A second try may have been answered with the first one's message, which is behind.
        state = State.WAITING if post.doubted_at else State.SENT
        changes |= {"message_id": post.message_id or answer.id, "doubted_at": None, "failures": 0}
    elif answer.fate == "try_again" or (answer.fate == "unknown" and may_repeat):
        wait, changes["failures"] = FIRST_RETRY * 2**post.failures, post.failures + 1
        state = State.WAITING if changes["failures"] < MAX_FAILURES else State.FAILED
    else:
        states = {"slow_down": State.WAITING, "unknown": State.UNKNOWN}
        state = states.get(answer.fate, State.FAILED)
    _store(post, state, due_at=timezone.now() + wait, **changes)
    queue.heed(post, answer)


def _store(post: Delivery, state: Delivery.State, **changes: Any) -> None:
    row, post.state = Delivery.objects.filter(pk=post.pk), state
    row.update(state=state, **changes)
    if state in (State.SENT, State.DROPPED):  # it may have fallen behind while it was being sent
        row.exclude(edition=post.edition).update(state=State.WAITING)
