from django.db.models import QuerySet

from battles.models import Offer, Post, Topic


def listed_topics() -> QuerySet[Topic]:
    return Topic.objects.select_related("place").prefetch_related("parties__captain")


def open_topics() -> QuerySet[Topic]:
    return listed_topics().exclude(state__in=Topic.OVER)


def parley_of(topic: Topic) -> list[Post | Offer]:
    """Posts and offers together, oldest first."""
    spoken: list[Post | Offer] = [*topic.posts.all(), *topic.offers.select_related("duel")]
    return sorted(spoken, key=lambda it: it.at)
