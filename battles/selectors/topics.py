from typing import Any

from django.db.models import Q, QuerySet

from battles.access import visible_topics
from battles.models import Engagement, Offer, Remark, Topic
from ledgers.models import Cause, Entry
from ledgers.selectors.journal import listed_entries, standing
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


def entries_posted(viewer: Viewer, topic: Topic, only: Engagement | None = None) -> list[Entry]:
    """What stands: settlements and their corrections, without what a void took back."""
    posted = listed_entries(viewer).filter(posting__topic_id=topic.pk)
    if only:
        posted = posted.filter(posting__engagement_id=only.pk)
    undoing = Q(posting__cause=Cause.CORRECTION, posting__source="")
    return standing(posted.exclude(undoing))


def parley_of(topic: Topic) -> list[Remark | Offer]:
    """Posts and offers together, oldest first."""
    spoken: list[Remark | Offer] = [*topic.posts.all(), *topic.offers.select_related("duel")]
    return sorted(spoken, key=lambda it: it.at)
