"""Who is waiting on whom, oldest first."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from battles.models import Command, Engagement, Offer, Party, Topic, Wait
from battles.plots.selectors import lists as plots
from battles.selectors.declarations import pending_drafts
from battles.selectors.topics import open_topics
from battles.selectors.waiting import Step, steps_in
from battles.services.beacons import late_beacons
from ledgers.models import Castle, Character, Deal, Dragon, HouseRequest, Movement, Petition
from ledgers.selectors.forces import listed_movements
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.notices.models import Delivery

SHOWN = 20  # of each kind. The next come up as those are dealt with.


@dataclass(frozen=True)
class Row:
    """`kind` names its template, in templates/dashboard/rows/."""

    since: datetime
    kind: str
    item: object
    is_late: bool = False

    @property
    def template(self) -> str:
        return f"dashboard/rows/{self.kind}.html"


def steps_of(member: Member) -> list[Row]:
    captained = Party.objects.filter(captain=member).values("topic")
    commanded = Command.objects.filter(character__player=member).values("engagement__topic")
    is_asked = Q(attacker_house__holders=member) | Q(defender_house__holders=member)
    asked = Offer.objects.filter(is_asked, state=Offer.State.OPEN).values("topic")
    involved = Q(pk__in=captained) | Q(pk__in=commanded) | Q(pk__in=asked)
    topics = open_topics(Viewer(member)).filter(involved)
    return _step_rows([step for step in steps_in(topics) if step.who == member])


def staff_rows(viewer: Viewer) -> tuple[list[Row], list[Row]]:
    """What waits for staff, late players included; and what waits for players who are in time."""
    oldest = open_topics(viewer).order_by("id")
    topics = {*oldest[:SHOWN], *oldest.filter(pk__in=_may_need_staff())[:SHOWN]}
    steps = _step_rows(steps_in(topics))
    in_time = [
        row for row in steps if not row.is_late and isinstance(row.item, Step) and row.item.who
    ]
    rows = [*(row for row in steps if row not in in_time), *_requests(viewer)]
    return sorted(rows, key=lambda row: row.since), in_time


def _may_need_staff() -> set[int]:
    """Ids of open topics. It may hold one that needs nothing, but misses none that does."""
    is_open = Q(topic__state__in=Topic.OPEN)
    battles = Engagement.objects.filter(stage__in=Engagement.OPEN)
    unplayed = Q(commands__character__player=None, commands__consented_by="")
    queries = (
        Wait.objects.filter(is_late=True),
        Party.objects.filter(is_open, captain=None),
        Offer.objects.filter(state=Offer.State.OPEN),
        battles.filter(typed_dice=True),
        battles.filter(Q(tallies__disputes__is_open=True) | unplayed, stage=Engagement.Stage.TALLY),
    )
    return {pk for rows in queries for pk in rows.values_list("topic", flat=True)}


def _requests(viewer: Viewer) -> Iterator[Row]:
    movements, now = listed_movements(viewer), timezone.now()
    recalls = movements.filter(state=Movement.State.ACCEPTED, recall_asked_at__isnull=False)
    unheld = Deal.objects.filter(state=Deal.State.OPEN, partner__holders=None)
    proposed = Character.objects.filter(state=Character.State.PROPOSED)
    kinds: dict[str, tuple[QuerySet[Any], str]] = {
        "movement": (movements.filter(state=Movement.State.PENDING), "at"),
        "recall": (recalls, "recall_asked_at"),
        "petition": (Petition.objects.filter(state="pending").select_related("house"), "at"),
        "deal": (unheld.select_related("proposer", "partner"), "at"),
        "house_request": (HouseRequest.objects.select_related("member", "house"), "at"),
        "character": (proposed.select_related("player", "house", "place"), "created_at"),
        "dragon": (Dragon.objects.filter(awaits_fate=True).select_related("house"), ""),
        "castle": (Castle.objects.exclude(fault=""), ""),
        "webhook": (_posts_that_block(), "due_at"),
    }
    for kind, (rows, since) in kinds.items():
        for row in rows.order_by(since or "id")[:SHOWN]:
            yield Row(getattr(row, since, now), kind, row)
    for beacon in late_beacons()[:SHOWN]:
        yield Row(beacon.due_at or now, "beacon", beacon)
    for draft in pending_drafts(viewer, Q(), SHOWN):
        yield Row(draft.declaration.at, "declaration", draft)
    for plot in plots.waiting_for_staff(viewer, SHOWN):
        yield Row(plot.since, "plot", plot)


def _posts_that_block() -> QuerySet[Delivery]:
    """One for each webhook that has stopped."""
    stuck = Delivery.objects.filter(state__in=Delivery.STUCK)
    oldest = stuck.values("webhook").annotate(first=Min("id")).values("first")
    return stuck.filter(pk__in=oldest).select_related("webhook").defer("webhook__address")


def _step_rows(steps: list[Step]) -> list[Row]:
    """A step that the clock has not yet seen is brand new."""
    known = Wait.objects.filter(topic__in={step.topic for step in steps})
    waits = {(it.topic_id, it.who_id, it.what): it for it in known}
    new = Wait(since=timezone.now())
    found = [(step, waits.get(step.key, new)) for step in steps]
    rows = [Row(wait.since, "step", step, wait.is_late) for step, wait in found]
    return sorted(rows, key=lambda row: row.since)
