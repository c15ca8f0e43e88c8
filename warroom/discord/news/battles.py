"""A topic as one message that is kept up to date, and then one result."""

from collections.abc import Iterator
from functools import partial

from django.conf import settings
from django.db.models import F, OuterRef, Subquery, TextField
from django.db.models.functions import Cast
from django.http import Http404

from battles.cards.keeping import present_card
from battles.cards.topics import topic_card
from battles.models import Engagement, Topic
from battles.posts import fights
from battles.posts.blocks import Block, Heading, Line, Strong
from battles.reports import engagements
from battles.reports.captives import captives_of
from battles.reports.feed import is_public
from battles.selectors.waiting import next_steps, open_battle
from warroom.discord.news.fitting import fitted, link_to
from warroom.discord.sieges import at_the_gates
from warroom.notices.discord import Message
from warroom.notices.models import Delivery, Webhook
from warroom.notices.outbox import keep
from warroom.notices.webhooks import enqueue_drawn
from warroom.web.heavy.lanes import Busy
from warroom.web.receipts import digest_of

Kind = Delivery.Kind

DIGESTS_SHOWN = 5


def look() -> None:
    """`reports/feed.py` starts a topic's message. From then on its revision tells of changes."""
    topic_of = Topic.objects.filter(pk=OuterRef("topic_id"))
    live = Delivery.objects.filter(kind=Kind.BATTLE, webhook__is_gone=False)
    live = live.annotate(latest=Cast(Subquery(topic_of.values("revision")), TextField()))
    for post in live.exclude(edition=F("latest")).select_related("webhook"):
        webhook, topic = post.webhook, Topic.objects.get(pk=post.topic_id or 0)
        assert webhook is not None
        if topic.is_over and webhook.battles == Webhook.Battles.ONE_MESSAGE:
            enqueue_drawn(webhook, Kind.RESULT, [_result_key(topic)], topic.pk)
        for result in webhook.deliveries.filter(kind=Kind.RESULT, topic_id=topic.pk):
            keep(post.latest, result)
        keep(post.latest, post)  # last, so that a look which is cut short is made again


def draw_battle(webhook: Webhook, post: Delivery) -> Message | None:
    if not (topic := _topic_for(webhook, post)):
        return None
    foot = [*link_to(topic.get_absolute_url(), "Follow it")]
    if settings.DISCORD_BOT and not topic.is_over:
        # Only a webhook that an application owns can carry buttons that act.
        foot.append(Line(f"Type /battle {topic.pk} for your buttons."))
    return Message(fitted(_as_it_stands(topic), foot), _picture_of(topic))


def draw_result(webhook: Webhook, post: Delivery) -> Message | None:
    """A correction or a void makes a new result, which readers hear of. The old one goes."""
    topic = _topic_for(webhook, post)
    if not topic or not topic.is_over or post.key != _result_key(topic):
        return None
    settled = _settled(topic)
    foot: list[Block] = [
        Line(f"Proof digest{f', {it.name.lower()}' * (len(settled) > 1)}: {it.digest}")
        for it in settled[-DIGESTS_SHOWN:]
    ]
    foot += link_to(topic.get_absolute_url(), "The full record")
    return Message(fitted(_result(topic, settled), foot))


def _topic_for(webhook: Webhook, post: Delivery) -> Topic | None:
    pk = post.topic_id or 0
    if webhook.topic_id is None and not is_public(pk):
        return None
    return Topic.objects.prefetch_related("parties__captain").get(pk=pk)


def _picture_of(topic: Topic) -> bytes | None:
    """Uploaded, since Discord may be unable to reach the site."""
    try:
        return present_card(f"topic_card/{topic.pk}", partial(topic_card, topic.pk)).png
    except Http404:  # a hidden topic has no card
        return b""
    except Busy:
        return None


def _as_it_stands(topic: Topic) -> Iterator[Block]:
    """What matters most comes first, as a long message loses its end."""
    yield Heading(str(topic))
    yield Line(f"{topic.party('attacker')} against {topic.party('defender')}, at {topic.place}")
    if topic.is_over:
        yield Strong(topic.outcome)
        return
    if topic.is_siege:
        yield Line(f"Day {topic.days + 1} of the siege" + ", which is paused" * topic.is_paused)
    for step in next_steps(topic):
        yield Strong(f"{step.who or 'Staff'} must {step.what}.")
    if battle := open_battle(topic):
        yield from _latest_of(battle)
    elif topic.is_siege:
        yield from at_the_gates(topic)


def _latest_of(battle: Engagement) -> Iterator[Block]:
    drawn, name = battle.tally_version, f"{battle.name}: " * battle.topic.is_siege
    if battle.revision > 1:
        yield Strong("Corrected by staff.")
    if turn := battle.turns.filter(tally_version=drawn).last():
        yield Strong(f"{name}Turn {turn.number}")
        yield from fights.turn_blocks(drawn.tally, turn.record)
    else:
        heading, *tally = engagements.tally_section(drawn)
        assert isinstance(heading, Line)
        yield from (Strong(name + heading.text), *tally)


def _settled(topic: Topic) -> list[Engagement]:
    return list(topic.engagements.filter(stage=Engagement.Stage.SETTLED).order_by("settled_at"))


def _result_key(topic: Topic) -> str:
    told = [topic.state, topic.outcome, [it.digest for it in _settled(topic)]]
    return f"{topic.pk} {digest_of(told)[:16]}"


def _result(topic: Topic, settled: list[Engagement]) -> Iterator[Block]:
    is_corrected = any(it.revision > 1 for it in settled)
    yield Heading(f"{topic}: the {'corrected ' * is_corrected}result")
    yield Strong(topic.outcome)
    for fight in settled[-1:]:
        yield from engagements.flags(fight)
        if fight.occasion == Engagement.Occasion.STORM or fight.outcome in topic.outcome:
            blocks = fight.nature.result_blocks(fight)
            yield from (it for it in blocks if not _repeats(it, topic.outcome))
    for section in captives_of(topic):
        yield from section


def _repeats(block: Block, outcome: str) -> bool:
    return isinstance(block, Strong) and block.text in outcome
