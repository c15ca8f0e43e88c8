"""A war's timeline and its cost, read from its topics and the journal."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import QuerySet

from battles.access import visible_topics
from battles.models import TallyVersion, Topic, War
from ledgers.models import Entry, House, Resource, Toll
from ledgers.selectors.journal import listed_entries, standing
from warroom.accounts.viewer import Viewer


@dataclass
class HouseToll:
    dead: int = 0
    captured: int = 0
    ships: int = 0


@dataclass
class WarToll:
    by_house: dict[House, HouseToll] = field(default_factory=lambda: defaultdict(HouseToll))
    fallen: list[Entry] = field(default_factory=list)  # characters, and dragons shot down


def topics_of(viewer: Viewer, war: War) -> QuerySet[Topic]:
    return visible_topics(viewer).filter(war=war)


def toll_of(viewer: Viewer, war: War) -> WarToll:
    topics = list(topics_of(viewer, war).values_list("pk", flat=True))
    entries = listed_entries(viewer).filter(posting__topic_id__in=topics)
    toll = WarToll()
    for entry in standing(entries.exclude(toll="").filter(resource__in=Resource.values)):
        if entry.resource in (Resource.CHARACTERS, Resource.DRAGONS):
            toll.fallen.append(entry)
            continue
        house = toll.by_house[entry.of_house or entry.house]
        if entry.resource == Resource.SHIPS:
            house.ships -= entry.change
        elif entry.toll == Toll.CAPTURED:
            house.captured -= entry.change
        else:
            house.dead -= entry.change
    toll.by_house = dict(sorted(toll.by_house.items(), key=lambda it: -it[1].dead))
    return toll


def timeline_of(viewer: Viewer, war: War) -> list[tuple[datetime, Topic, str]]:
    moments = []
    for topic in topics_of(viewer, war).select_related("place").prefetch_related("parties"):
        moments.append((topic.at, topic, f"It begins, at {topic.place}."))
        if topic.finished_at:
            moments.append((topic.finished_at, topic, topic.outcome))
    changes = TallyVersion.objects.filter(engagement__topic__in=topics_of(viewer, war)).exclude(
        change=""
    )
    for drawn in changes.select_related("engagement__topic").defer("engagement__proof_data"):
        text = f"Before turn {drawn.first_turn}: {drawn.change}."
        moments.append((drawn.at, drawn.engagement.topic, text))
    return sorted(moments, key=lambda moment: moment[0])
