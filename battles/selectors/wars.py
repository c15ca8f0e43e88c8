"""A war's timeline and its cost, read from its topics and the journal."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Prefetch, QuerySet, Sum

from battles.access import visible_topics
from battles.models import TallyVersion, Topic, War
from ledgers.models import Entry, House, Posting, Resource, Toll
from ledgers.selectors.journal import listed_entries, standing
from warroom.accounts.viewer import Viewer


@dataclass
class HouseToll:
    dead: int = 0
    captured: int = 0
    ships: int = 0


@dataclass
class WarToll:
    by_house: dict[House, HouseToll]
    fallen: list[Entry]  # characters, and dragons shot down
    is_cut: bool


def listed_wars(viewer: Viewer) -> QuerySet[War]:
    """Each comes with its camps, and the ids of its `seen_topics`."""
    seen = Prefetch("topics", visible_topics(viewer).only("war"), to_attr="seen_topics")
    return War.objects.prefetch_related("first_houses", "second_houses", seen)


def topics_of(viewer: Viewer, war: War) -> QuerySet[Topic]:
    return visible_topics(viewer).filter(war=war)


def toll_of(viewer: Viewer, war: War, most: int | None = None) -> WarToll:
    """With `most`, only so many: the Houses with the most dead, and the latest to fall."""
    postings = Posting.objects.filter(topic_id__in=topics_of(viewer, war).values("pk"))
    # Asked for `undone_by=None`, SQLite would search by that, and so read every posting.
    entries = listed_entries(viewer).filter(posting__in=postings.exclude(undone_by__isnull=False))
    entries, named = entries.exclude(toll=""), (Resource.CHARACTERS, Resource.DRAGONS)
    sums = entries.filter(resource__in=Resource.values, undoes=None).order_by()
    by_id: defaultdict[int, HouseToll] = defaultdict(HouseToll)
    has_fallen = False
    for house, of_house, resource, toll, change in sums.values_list(
        "house", "of_house", "resource", "toll"
    ).annotate(Sum("change")):
        if resource in named:
            has_fallen = True
        elif resource == Resource.SHIPS:
            by_id[of_house or house].ships -= change
        elif toll == Toll.CAPTURED:
            by_id[of_house or house].captured -= change
        else:
            by_id[of_house or house].dead -= change
    worst = sorted(by_id, key=lambda pk: (-by_id[pk].dead, pk))[:most]
    houses = House.objects.in_bulk(worst)
    fallen = standing(entries.filter(resource__in=named)) if has_fallen else []
    latest = fallen[-most:] if most else fallen
    is_cut = len(worst) < len(by_id) or len(latest) < len(fallen)
    return WarToll({houses[pk]: by_id[pk] for pk in worst}, latest, is_cut)


def timeline_of(topics: list[Topic]) -> list[tuple[datetime, Topic, str]]:
    """The topics come with their places."""
    moments = []
    for topic in topics:
        moments.append((topic.at, topic, f"It begins, at {topic.place}."))
        if topic.finished_at:
            moments.append((topic.finished_at, topic, topic.outcome))
    by_id = {it.pk: it for it in topics}
    changes = TallyVersion.objects.filter(engagement__topic__in=topics).exclude(change="")
    for at, pk, turn, what in changes.values_list(
        "at", "engagement__topic", "first_turn", "change"
    ):
        moments.append((at, by_id[pk], f"Before turn {turn}: {what}."))
    return sorted(moments, key=lambda moment: moment[0])
