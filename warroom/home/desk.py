"""Who is waiting on whom, oldest first."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from battles.models import Topic, Wait
from battles.selectors.topics import open_topics
from battles.selectors.waiting import Step, next_steps
from ledgers.models import Castle, Character, Deal, Dragon, HouseRequest, Movement, Petition
from ledgers.selectors.forces import listed_movements
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer


@dataclass(frozen=True)
class Row:
    """`kind` names its template, in templates/home/rows/."""

    since: datetime
    kind: str
    item: object
    is_late: bool = False

    @property
    def template(self) -> str:
        return f"home/rows/{self.kind}.html"


def steps_of(member: Member) -> list[Row]:
    own = Topic.objects.filter(parties__captain=member) | Topic.objects.filter(
        engagements__commands__character__player=member
    )
    topics = open_topics(Viewer(member)).filter(pk__in=own.values("pk"))
    return _step_rows(
        [step for topic in topics for step in next_steps(topic) if step.who == member]
    )


def staff_rows(viewer: Viewer) -> tuple[list[Row], list[Row]]:
    """What waits for staff, late players included; and what waits for players who are in time."""
    steps = _step_rows([step for topic in open_topics(viewer) for step in next_steps(topic)])
    in_time = [
        row for row in steps if not row.is_late and isinstance(row.item, Step) and row.item.who
    ]
    movements, now = listed_movements(viewer), timezone.now()
    recalls = movements.filter(state=Movement.State.ACCEPTED, recall_asked_at__isnull=False)
    unheld = Deal.objects.filter(state=Deal.State.OPEN, partner__holders=None)
    rows = [
        *(row for row in steps if row not in in_time),
        *(Row(it.at, "movement", it) for it in movements.filter(state=Movement.State.PENDING)),
        *(Row(it.recall_asked_at or now, "recall", it) for it in recalls),
        *(Row(it.at, "petition", it) for it in Petition.objects.filter(state="pending")),
        *(Row(it.at, "deal", it) for it in unheld),
        *(Row(it.at, "house_request", it) for it in HouseRequest.objects.all()),
        *(Row(it.created_at, "character", it) for it in Character.objects.filter(state="proposed")),
        *(Row(now, "dragon", it) for it in Dragon.objects.filter(awaits_fate=True)),
        *(Row(now, "castle", it) for it in Castle.objects.exclude(fault="")),
    ]
    return sorted(rows, key=lambda row: row.since), in_time


def _step_rows(steps: list[Step]) -> list[Row]:
    """A step that the clock has not yet seen is brand new."""
    waits = {(it.topic_id, it.who_id, it.what): it for it in Wait.objects.all()}
    new = Wait(since=timezone.now())
    found = [(step, waits.get(step.key, new)) for step in steps]
    rows = [Row(wait.since, "step", step, wait.is_late) for step, wait in found]
    return sorted(rows, key=lambda row: row.since)
