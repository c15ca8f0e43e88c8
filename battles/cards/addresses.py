from django.urls import reverse

from battles.models import Topic
from battles.tourneys.models import Tourney
from ledgers.models import House

Subject = Topic | House | Tourney | None  # None is the map


def page_url(subject: Subject) -> str:
    return subject.get_absolute_url() if subject else reverse("realm")


def card_url(subject: Subject) -> str:
    """Any query is ignored, so one such as `?v=3` makes a site that keeps pictures ask again."""
    return f"{page_url(subject)}card.png"
