"""A siege's days as sections of a post: its public timeline, and nothing of the castle's stores."""

from bisect import bisect_left
from collections.abc import Iterable

from battles.models import Event, Topic
from battles.posts.blocks import Block, Heading, Line, Section
from battles.reports import engagements
from ledgers.models import CastleDay


def events_by_day(topic: Topic) -> dict[int, list[Event]]:
    """A day on which nothing happened has no key."""
    since = CastleDay.objects.filter(castle=topic.castle_id or 0, day__due_at__gt=topic.at)
    ends = list(since.values_list("day__due_at", flat=True)[: topic.days])
    days: dict[int, list[Event]] = {}
    for event in topic.events.prefetch_related("engagement"):
        days.setdefault(bisect_left(ends, event.at) + 1, []).append(event)
    after_the_last = days.get(topic.days + 1, [])
    if topic.is_over and topic.days and not any(it.actor_name for it in after_the_last):
        # A castle that starves falls as its last day ends, not on the next.
        days.setdefault(topic.days, []).extend(days.pop(topic.days + 1, []))
    return days


def last_day(topic: Topic) -> int:
    return max([topic.days, *events_by_day(topic)]) if topic.is_over else topic.days + 1


def day_section(topic: Topic, day: int, events: Iterable[Event]) -> Section:
    so_far = ", so far" * (day > topic.days and not topic.is_over)
    blocks: list[Block] = []
    for event in events:
        if fight := event.engagement:
            blocks += [*engagements.result_section(fight), *engagements.flags(fight)]
            blocks += engagements.seal(fight)
        else:
            blocks.append(Line(event.text))
    return [Heading(f"Day {day} of the siege{so_far}"), *(blocks or [Line("The siege goes on.")])]
