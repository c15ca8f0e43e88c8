"""The maps that stand inside other pages."""

from datetime import datetime
from typing import Any

from django import template
from django.db.models import Min
from django.template import Context

from battles.models import Topic, War
from battles.selectors.wars import topics_of
from ledgers.models import Day
from warroom.accounts.viewer import Viewer
from warroom.world.models import World

register = template.Library()


@register.inclusion_tag("map/map.html", takes_context=True)
def map_of_war(context: Context, war: War) -> dict[str, Any]:
    """It opens on the war's battlefields, and its replay starts the day before the first."""
    topics = topics_of(Viewer.of(context["request"]), war)
    began = topics.aggregate(at=Min("at"))["at"]
    first_day = began and _day_of(began)
    return {
        "size": "wide",
        "war": war,
        "places": list(topics.order_by("place_id").values_list("place", flat=True).distinct()),
        "first_day": max((first_day or World.load().day + 1) - 1, 1),
    }


@register.inclusion_tag("map/map.html")
def map_of_topic(topic: Topic) -> dict[str, Any]:
    """One that is over is shown as its last day ended."""
    day = topic.finished_at and _day_of(topic.finished_at)
    return {"size": "small", "places": [topic.place_id], "day": day}


def _day_of(moment: datetime) -> int | None:
    """None for today."""
    days = Day.objects.filter(due_at__gte=moment).order_by("number")
    return days.values_list("number", flat=True).first()
