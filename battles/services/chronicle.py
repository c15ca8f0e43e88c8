"""A topic's record, and telling those who take part."""

from collections.abc import Collection, Iterable
from datetime import datetime

from django.db.models import F
from django.utils import timezone

from battles.access import holders_on, sides_held
from battles.models import Engagement, Event, Topic
from battles.reports.feed import announce_event
from battles.rules.sides import SIDES, Side
from warroom.accounts.models import Member
from warroom.notices.services import notify
from warroom.world.models import signed_by
from warroom.world.services import record_staff_action


def touch(topic: Topic) -> None:
    """Makes readers' pages fetch what is new."""
    Topic.objects.filter(pk=topic.pk).update(revision=F("revision") + 1)


def chronicle(
    topic: Topic,
    actor: Member | None,
    text: str,
    about: Engagement | None = None,
    at: datetime | None = None,
) -> None:
    event = Event.objects.create(
        topic=topic, text=text, engagement=about, at=at or timezone.now(), **signed_by(actor)
    )
    touch(topic)
    announce_event(event)


def record_staff(topic: Topic, actor: Member, summary: str, reason: str = "") -> None:
    """On the topic's record and in the staff log."""
    chronicle(topic, actor, f"{summary}: {reason}" if reason else summary)
    log_staff(topic, actor, summary, reason)


def record_for_side(topic: Topic, actor: Member, side: Side, did: str) -> None:
    """`did` follows the side's name. Staff who stand in for its captain are logged as such."""
    chronicle(topic, actor, f"{topic.name_of(side)} {did}")
    log_if_standing_in(topic, actor, side, did)


def log_if_standing_in(topic: Topic, actor: Member, side: Side, did: str) -> None:
    party = topic.party(side)
    if actor.is_staff and party.captain != actor:
        log_staff(topic, actor, f"Acted for {topic.name_of(side)}, who {did}")


def log_staff(topic: Topic, actor: Member, summary: str, reason: str = "") -> None:
    record_staff_action(
        actor,
        f"{topic}: {summary}",
        reason=reason,
        url=topic.get_absolute_url(),
        topic_id=topic.pk,
        interested=bool(sides_held(actor, topic)),
    )


def tell_sides(
    topic: Topic,
    news: str,
    *,
    but: Member | None,
    nor: Collection[Member | None] = (),
    sides: tuple[Side, ...] = SIDES,
) -> None:
    """News that stays. For what the next step will outdate, see `waits.tell_what_waits`."""
    told = [it for it in members_on(topic, sides) if it not in nor]
    notify(told, f"{topic}: {news}", topic.get_absolute_url(), but=but)


def members_on(topic: Topic, sides: Iterable[Side]) -> list[Member]:
    members = (it for side in sides for it in (*holders_on(topic, side), topic.party(side).captain))
    return list(filter(None, members))
