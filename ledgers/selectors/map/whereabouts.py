"""Where every force is, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from ledgers.models import Footprint, Force, Movement, Stop


class Whereabouts(NamedTuple):
    """The columns of a `Footprint`, which says what each means."""

    place_id: int | None = None
    aboard_id: int | None = None
    holds_castle: bool = False
    movement_id: int | None = None
    towards_id: int | None = None
    share: float = 0


GONE = Whereabouts()


@dataclass(frozen=True)
class March:
    id: int
    way: tuple[int, ...]  # the last place that it has passed, and all that lie ahead
    share: float  # of the way from the first of those to the second
    has_set_out: bool = True

    @property
    def goal(self) -> int:
        return self.way[-1]


def marches_at(moment: datetime, movements: QuerySet[Movement]) -> dict[int, March]:
    """By force, for those that are asked for or on their way."""
    under_way = movements.filter(state__in=Movement.UNDER_WAY, destination__isnull=False)
    stops = defaultdict(list)
    on_the_way = Stop.objects.filter(movement__in=under_way)
    for movement, place, due_at in on_the_way.values_list("movement", "place", "due_at"):
        stops[movement].append((place, due_at))
    marches = {}
    for pk, force, origin, set_out_at, destination, arrives_at in under_way.values_list(
        "pk", "force", "origin", "set_out_at", "destination", "arrives_at"
    ):
        way = [(origin, set_out_at), *stops[pk], (destination, arrives_at)]
        places = tuple(place for place, _ in way)
        if set_out_at is None:
            marches[force] = March(pk, places, 0, has_set_out=False)
        else:
            passed, share = _progress(moment, [at for _, at in way])
            marches[force] = March(pk, places[passed:], share)
    return marches


def _progress(moment: datetime, times: list[datetime | None]) -> tuple[int, float]:
    """How many legs lie behind, and how much of the next. An overdue march waits at the end."""
    for leg, (start, end) in enumerate(pairwise(times)):
        if start and end and moment < end:
            return leg, round((moment - start) / (end - start), 3) if start < moment else 0
    return len(times) - 2, 1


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
