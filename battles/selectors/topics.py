from typing import Any

from django.db.models import QuerySet

from battles.access import visible_topics
from battles.models import Engagement, Offer, Remark, Topic
from warroom.accounts.viewer import Viewer


def listed_topics(viewer: Viewer) -> QuerySet[Topic]:
    return (
        visible_topics(viewer)
        .select_related("place", "follows")
        .prefetch_related("parties__captain")
    )


def open_topics(viewer: Viewer) -> QuerySet[Topic]:
    return listed_topics(viewer).filter(state__in=Topic.OPEN)


def engagement_shown(engagement: Engagement, viewer: Viewer) -> dict[str, Any]:
    """What its page needs."""
    kind = engagement.nature
    return {
        "body": kind.template or "battles/parts/blow_page.html",
        "battle": engagement,
        **kind.shown(engagement, viewer),
    }


def parley_of(topic: Topic) -> list[Remark | Offer]:
    """Posts and offers together, oldest first."""
    spoken: list[Remark | Offer] = [*topic.posts.all(), *topic.offers.select_related("duel")]
    return sorted(spoken, key=lambda it: it.at)
