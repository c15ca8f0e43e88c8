"""Naming a round of the beacon, collecting it, and going on without it. See docs/beacon.md."""

import logging
import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Generic, TypeVar

from django.conf import settings
from django.core.cache import cache
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from battles import installed
from battles.access import sides_held
from battles.dice.beacon import round_after
from battles.models import Beacon, Topic, UsesBeacon
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.registry import Registry
from warroom.notices.services import notify_staff, withdraw_notices
from warroom.world.lock import reread, write_lock
from warroom.world.services import record_staff_action

LEAD = timedelta(seconds=3)  # the least time from naming a round to its coming out
LATE_AFTER = timedelta(minutes=1)
_SPREADS_IN = timedelta(seconds=0.5)  # from the chain to its relays
_ROUNDS_AT_ONCE = 10
_REST = 3  # seconds, after a try that left something undone
_KEY = "beacon"

Subject = TypeVar("Subject", bound=UsesBeacon)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Waiter(Generic[Subject]):
    """One kind of thing whose dice wait for a round."""

    waiting: Callable[[], QuerySet[Subject]]  # those that still have a use for one
    go_on: Callable[[Subject, Beacon], None]  # once the round has come, or staff have skipped it
    redraw: Callable[[Subject], None] = lambda subject: None  # for a page that is live


WAITERS: Registry[Waiter[Any]] = Registry(installed.BEACON_WAITERS)


def new_beacon() -> Beacon | None:
    """For whatever opens now."""
    return Beacon.objects.create() if settings.BEACON_RELAYS else None


def name_round(
    beacon: Beacon,
    waiter: str,
    mover: Member | None,
    label: str,
    url: str,
    topic: Topic | None = None,
) -> None:
    """Call it once all that could sway the dice is fixed. All staff may see `label` and `url`."""
    assert beacon.round is None, "there is no second try"
    beacon.round, beacon.is_pending = round_after(timezone.now() + LEAD), True
    beacon.waiter, beacon.mover, beacon.topic = waiter, mover, topic
    beacon.label, beacon.url = label, url
    beacon.save()


def give_up_if_to_come(beacon: Beacon) -> bool:
    """A round that anyone could have seen stands for good."""
    if not (beacon.is_awaited and beacon.due_at and timezone.now() < beacon.due_at):
        return False
    beacon.round, beacon.is_pending = None, False
    beacon.save()
    return True


def late_beacons() -> QuerySet[Beacon]:
    return _awaited().filter(is_late=True).order_by("round", "pk")


@write_lock()
def skip_beacon(*, actor: Member, beacon: Beacon, reason: str, and_the_rest: bool = False) -> None:
    """The dice then come from the secret and the phrases alone, and everything says so."""
    require_staff(actor)
    require_skippable(beacon)
    if not reason.strip():
        raise Refusal("no_reason", "Say why. Everyone will read it.", field="reason")
    for it in late_beacons() if and_the_rest else [beacon]:
        it.skipped_because = reason
        it.save()
        record_staff_action(
            actor,
            f"Went on without round {it.round} of the beacon, for {it}",
            reason=reason,
            url=it.url,
            topic_id=it.topic_id,
            interested=it.mover == actor or bool(it.topic and sides_held(actor, it.topic)),
        )
        with suppress(Refusal):  # as when the clock is held. The beat tries again
            _go_on(it)


def require_skippable(beacon: Beacon) -> None:
    reread(beacon)
    if not beacon.is_awaited:
        raise Refusal.stale("That is not waiting for the beacon.")
    if not beacon.is_late:
        message = "The site is still asking the relays. It tells staff if none answers in a minute."
        raise Refusal("not_late", message, status=409)


def collect_rounds() -> None:
    """For the beat. The relays are asked with no lock held, and each waiter commits alone."""
    out = round_after(timezone.now() - _SPREADS_IN)
    due = list(Beacon.objects.filter(is_pending=True, round__lt=out).order_by("round", "pk"))
    if not due or not cache.add(_KEY, True, _REST):
        return
    from battles.services import relays

    rounds = list({it.round for it in due if it.round and it.is_awaited})
    # At random, so that a round which no relay has holds up no other.
    asked = random.sample(rounds, min(len(rounds), _ROUNDS_AT_ONCE))
    found = relays.fetch(asked)
    for beacon in due:
        try:
            if beacon.round in found:
                _keep(beacon, found[beacon.round])
            if not beacon.is_awaited or _subject_of(beacon) is None:
                _go_on(beacon)
            elif (beacon.round in asked or not found) and _is_newly_late(beacon):
                _tell_staff(beacon)
        except Refusal as refusal:
            logger.info("%s cannot go on yet: %s", beacon, refusal.message)
        except Exception:
            logger.exception("Beacon %s could not go on", beacon.pk)
    if not any(it.is_pending for it in due):
        cache.delete(_KEY)


def _awaited() -> QuerySet[Beacon]:
    return Beacon.objects.filter(is_pending=True, signature="", skipped_because="")


def _subject_of(beacon: Beacon) -> Any:
    return WAITERS[beacon.waiter].waiting().filter(beacon=beacon).first()


def _is_newly_late(beacon: Beacon) -> bool:
    is_overdue = beacon.due_at is not None and timezone.now() >= beacon.due_at + LATE_AFTER
    return is_overdue and not beacon.is_late


@write_lock()
def _keep(beacon: Beacon, signature: str) -> None:
    """Unless it was given up or skipped meanwhile, or what waited is over and has its proof."""
    if _subject_of(beacon):
        _awaited().filter(pk=beacon.pk, round=beacon.round).update(signature=signature)
    reread(beacon)


@write_lock()
def _go_on(beacon: Beacon) -> None:
    reread(beacon)
    subject = _subject_of(beacon)
    if not beacon.is_pending or (subject and beacon.is_awaited):
        return
    Beacon.objects.filter(pk=beacon.pk).update(is_pending=False)
    if subject:
        WAITERS[beacon.waiter].go_on(subject, beacon)
    if beacon.is_late and not late_beacons().exists():
        withdraw_notices(_KEY)
    beacon.is_pending = False


@write_lock()
def _tell_staff(beacon: Beacon) -> None:
    """One notice for an outage, however much comes to wait. The desk lists it all."""
    is_first, subject = not late_beacons().exists(), _subject_of(beacon)
    if subject and _awaited().filter(pk=beacon.pk, round=beacon.round).update(is_late=True):
        WAITERS[beacon.waiter].redraw(subject)
        if is_first:
            news = "No relay of the beacon answers, so some dice cannot be rolled."
            notify_staff(news, reverse("staff-desk"), key=_KEY)
