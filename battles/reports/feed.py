"""Putting a topic's news in the outbox. Services call this inside their own transaction."""

from collections.abc import Iterable

from django.conf import settings

from battles.access import visible_topics
from battles.models import Engagement, Event, Topic, Turn
from battles.posts.blocks import Line, Section
from battles.posts.splitting import write_post
from battles.posts.styles import STYLES
from battles.reports import engagements
from battles.reports.captives import captives_of
from battles.reports.topics import framed
from warroom.accounts.viewer import Viewer
from warroom.notices.models import Delivery, Webhook
from warroom.notices.webhooks import enqueue, enqueue_drawn, webhooks_for


def is_public(topic_id: int) -> bool:
    return visible_topics(Viewer()).filter(pk=topic_id).exists()


def announce_event(event: Event) -> None:
    """Every settlement and every confirmation is an event, so results and tallies go with it."""
    for webhook in _listeners(event.topic_id):
        topic = Topic.objects.get(pk=event.topic_id)  # the caller's may be behind
        settled = topic.engagements.filter(
            stage=Engagement.Stage.SETTLED, settled_at__gte=webhook.at
        )
        is_told = False
        if fight := settled.order_by("settled_at").last():
            key = f"result:{fight.pk}:{fight.revision}"
            if _is_new(webhook, key):
                _post(webhook, topic, [engagements.result_section(fight)], fight, key)
                is_told = event.engagement_id == fight.pk or event.text in fight.outcome
        if not is_told:
            _post(webhook, topic, [[Line(event.text)]])
        if event.text == topic.outcome and (captives := captives_of(topic)):
            _post(webhook, topic, captives)
        for battle in topic.engagements.filter(stage__in=Engagement.OPEN, state_data__isnull=False):
            _post_tally(webhook, battle)


def announce_turn(turn: Turn) -> None:
    battle = turn.engagement
    for webhook in _listeners(battle.topic_id):
        _post_tally(webhook, battle)
        _post(webhook, battle.topic, [engagements.turn_section(turn)], battle)


def announce_quiet_day(topic: Topic, day: int) -> None:
    """For a day's end that leaves no event."""
    for webhook in _listeners(topic.pk):
        _post(webhook, topic, [[Line(f"Day {day} of the siege ends.")]])


def start_message(webhook: Webhook, topic: Topic) -> None:
    """Once it is there, `warroom.discord.news` keeps it up to date."""
    if not topic.is_over or (topic.finished_at or webhook.at) >= webhook.at:
        enqueue_drawn(webhook, Delivery.Kind.BATTLE, [str(topic.pk)], topic.pk)


def _listeners(topic_id: int) -> list[Webhook]:
    """Those that get every turn. The others need only have the topic's one message."""
    if not Webhook.objects.exists():  # most sites have none, and pay one query
        return []
    webhooks = webhooks_for(topic_id, is_public=is_public(topic_id))
    for webhook in webhooks:
        if webhook.battles == Webhook.Battles.ONE_MESSAGE:
            start_message(webhook, Topic.objects.get(pk=topic_id))
    return [it for it in webhooks if it.battles == Webhook.Battles.EVERY_TURN]


def _post_tally(webhook: Webhook, battle: Engagement) -> None:
    drawn = battle.tally_version
    if _is_new(webhook, key := f"tally:{drawn.pk}"):
        _post(webhook, battle.topic, [engagements.tally_section(drawn)], battle, key)


def _is_new(webhook: Webhook, key: str) -> bool:
    return not webhook.deliveries.filter(key=key).exists()


def _post(
    webhook: Webhook,
    topic: Topic,
    body: Iterable[Section],
    fight: Engagement | None = None,
    key: str = "",
) -> None:
    parts = write_post(framed(topic, settings.SITE_URL, body, fight), STYLES["discord"])
    enqueue(webhook, topic.pk, parts, key)
