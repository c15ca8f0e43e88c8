"""Hiding a topic from all but those involved."""

from battles.models import Topic
from battles.services.chronicle import record_staff
from ledgers.models import Claim
from ledgers.services.secrecy import draw_veil, lift_veil
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.world.lock import reread, write_lock


@write_lock()
def hide_topic(*, actor: Member, topic: Topic, is_hidden: bool, reason: str) -> None:
    require_staff(actor)
    Topic.objects.filter(pk=topic.pk).update(is_hidden=is_hidden)
    keep_the_veil(topic)
    record_staff(topic, actor, "Hid the topic" if is_hidden else "Made the topic public", reason)


def keep_the_veil(topic: Topic) -> None:
    """Called whenever the topic's title, its secrecy or who is in it has changed."""
    reread(topic)
    label = Claim.SECRET if topic.is_hidden else topic.title
    topic.own_claim.update(label=label)
    if topic.is_hidden:
        draw_veil(topic, (participant.force.house for participant in topic.participants.all()))
    else:
        lift_veil(topic)
