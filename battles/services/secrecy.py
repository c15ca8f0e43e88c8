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
    if not Topic.objects.filter(pk=topic.pk, is_hidden=not is_hidden).update(is_hidden=is_hidden):
        return
    apply_secrecy(topic)
    record_staff(topic, actor, "Hid the topic" if is_hidden else "Made the topic public", reason)


def new_claim(topic: Topic) -> Claim:
    label = Claim.SECRET if topic.is_hidden else topic.title
    return Claim.objects.create(label=label, url=topic.get_absolute_url(), topic_id=topic.pk)


def apply_secrecy(topic: Topic) -> None:
    """Called whenever the topic's title, its secrecy or who is in it has changed."""
    reread(topic)
    label = Claim.SECRET if topic.is_hidden else topic.title
    topic.own_claim.update(label=label)
    if topic.is_hidden:
        draw_veil(topic.pk, (participant.force.house for participant in topic.participants.all()))
    else:
        lift_veil(topic.pk)
