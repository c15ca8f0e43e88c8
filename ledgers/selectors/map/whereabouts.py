"""Where every force is, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from ledgers.models import Footprint, Force, Movement, Stop, Turning


class Whereabouts(NamedTuple):
    """The columns of a `Footprint`, which says what each means."""

    place_id: int | None = None
    aboard_id: int | None = None
    holds_castle: bool = False
    movement_id: int | None = None
    towards_id: int | None = None
    share: float = 0


GONE = Whereabouts()
Way = list[tuple[int, datetime | None]]  # each place, and when it is passed


@dataclass(frozen=True)
class March:
    id: int
    way: tuple[int, ...]  # the last place that it has passed, and all that lie ahead
    share: float  # of the way from the first of those to the second
    has_set_out: bool = True

    @property
    def goal(self) -> int:
        return self.way[-1]


def marches_at(moment: datetime | None, movements: QuerySet[Movement]) -> dict[int, March]:
    """By force, for those that are asked for or on their way.

    With no `moment`, each is where the clock last saw it, which only a write changes.
    """
    under_way = movements.filter(state__in=Movement.UNDER_WAY, destination__isnull=False)
    stops = defaultdict(list)
    last_seen: dict[int, datetime | None] = {}
    on_the_way = Stop.objects.filter(movement__in=under_way)
    for pk, place, due_at, is_passed in on_the_way.values_list(
        "movement", "place", "due_at", "is_passed"
    ):
        stops[pk].append((place, due_at))
        last_seen |= {pk: due_at} if is_passed else {}
    turnings = {it.movement_id: it for it in Turning.objects.filter(movement__in=under_way)}
    marches = {}
    for pk, force, origin, set_out_at, destination, arrives_at in under_way.values_list(
        "pk", "force", "origin", "set_out_at", "destination", "arrives_at"
    ):
        way: Way = [(origin, set_out_at), *stops[pk], (destination, arrives_at)]
        if set_out_at is None:
            marches[force] = March(pk, tuple(place for place, _ in way), 0, has_set_out=False)
            continue
        if turning := turnings.get(pk):
            way = _after(turning, set_out_at + turning.after, way[1:])
        at = moment or last_seen.get(pk) or set_out_at
        marches[force] = _march(pk, way, at, head_start=turning.share if turning else 0)
    return marches


def _after(turning: Turning, turned_at: datetime, way: Way) -> Way:
    """If its new way is another road's, it first comes to the end of the one that it is on."""
    ahead = [*(it for it in way[:-1] if it[1] and it[1] > turned_at), way[-1]]
    (place, due_at), left = ahead[0], 1 - turning.share
    if place != turning.ahead_id and due_at:
        ahead.insert(0, (turning.ahead_id, turned_at + (due_at - turned_at) * left / (left + 1)))
    return [(turning.behind_id, turned_at), *ahead]


def _march(pk: int, way: Way, moment: datetime, head_start: float) -> March:
    """It began with `head_start` of the first leg behind it. One overdue waits at the end."""
    places = tuple(place for place, _ in way)
    for leg, ((_, start), (_, end)) in enumerate(pairwise(way)):
        if start and end and moment < end:
            share = (moment - start) / (end - start) if start < moment else 0
            begun = 0 if leg else head_start
            return March(pk, places[leg:], round(begun + (1 - begun) * share, 3))
    return March(pk, places[-2:], 1)


def whereabouts_now(forces: QuerySet[Force], marches: dict[int, March]) -> dict[int, Whereabouts]:
    """By force. One whose march is not given is nowhere."""
    found = {}
    for pk, place, aboard, castle in forces.values_list("pk", "place", "aboard", "castle"):
        march = marches.get(pk)
        if march and march.has_set_out:
            here, towards, *_ = march.way
            found[pk] = Whereabouts(here, None, False, march.id, towards, march.share)
        else:
            found[pk] = Whereabouts(place, aboard, castle is not None)
    return found


def whereabouts_on(day: int, forces: QuerySet[Force]) -> dict[int, Whereabouts]:
    """By force, as that day ended."""
    own = Footprint.objects.filter(force=OuterRef("pk"), day__lte=day).order_by("-day_id")
    latest = forces.order_by().annotate(footprint=Subquery(own.values("pk")[:1]))
    footprints = Footprint.objects.filter(pk__in=latest.values("footprint"))
    rows: Iterable[tuple[int, ...]] = footprints.values_list("force", *Whereabouts._fields)
    found = {force: Whereabouts._make(columns) for force, *columns in rows}
    return {force: it for force, it in found.items() if it != GONE}
