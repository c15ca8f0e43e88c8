"""A topic's log as a download: its record and every turn, in order of time."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from django.db.models import F
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import path
from django.views.decorators.http import require_safe

from battles.access import visible_topics
from battles.models import Topic, Turn
from battles.posts.fights import contest_lines
from battles.rules.sides import SIDES
from ledgers.sheets.sending import download
from ledgers.sheets.writing import Cell, Table
from warroom.accounts.viewer import Viewer

_HEADER = [
    *("Time (UTC)", "Engagement", "By", "What happened", "Turn", "Winner"),
    *(f"{side.title()} {what}" for what in ("score", "losses", "standing") for side in SIDES),
    "Dice",
]
# The number alone: an engagement's row has its proof, which holds every turn again.
_NUMBER = F("engagement__number")

Line = tuple[datetime, list[Cell]]


@require_safe
def topic_log(request: HttpRequest, pk: int, suffix: str) -> HttpResponseBase:
    topic = get_object_or_404(visible_topics(Viewer.of(request)), pk=pk)
    turns = Turn.objects.filter(engagement__topic=topic)
    return download(request, partial(log_table, topic), turns, f"topic-{topic.pk}-log", suffix)


def log_table(topic: Topic) -> Table:
    header = [*_HEADER, *(f"{side.title()} morale" for side in SIDES if topic.rules.has_morale)]
    yield header
    for at, cells in sorted([*_events(topic), *_turns(topic)], key=lambda line: line[0]):
        yield [at, *cells, *[None] * (len(header) - len(cells) - 1)]


def _events(topic: Topic) -> Iterator[Line]:
    for event in topic.events.annotate(fight=_NUMBER):
        yield event.at, [event.fight, event.actor_name, event.text]


def _turns(topic: Topic) -> Iterator[Line]:
    for turn in Turn.objects.filter(engagement__topic=topic).annotate(fight=_NUMBER).iterator(100):
        record = turn.record
        cells: list[Cell] = [
            *(turn.fight, turn.actor_name, "; ".join(contest_lines(record.contest))),
            *(record.number, record.contest.winner),
            *(record.contest.scores[side] for side in SIDES),
            *(sum(loss.troops for loss in record.losses if loss.side == side) for side in SIDES),
            *(record.standing[side] for side in SIDES),
            " ".join(map(str, record.dice)),
            *(record.morale[side] for side in SIDES if record.morale),
        ]
        yield turn.at, cells


pages = [path("topics/<int:pk>/log.<slug:suffix>", topic_log, name="topic-log")]
