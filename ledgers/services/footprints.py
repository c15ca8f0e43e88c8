"""Keeping where forces were, for the map. Callers hold the lock."""

from django.db.models import QuerySet

from ledgers.models import Day, Footprint, Force, Movement, Place, Turning
from ledgers.selectors.map.whereabouts import (
    GONE,
    Whereabouts,
    marches_at,
    whereabouts_now,
    whereabouts_on,
)
from warroom.world.bulk import insert_rows
from warroom.world.models import World


def leave_footprints(day: Day, forces: QuerySet[Force] | None = None) -> None:
    """Only for those that are not where they were the day before."""
    forces = Force.objects.all() if forces is None else forces
    moment = min(day.due_at, World.load().marching_time)
    marches = marches_at(moment, Movement.objects.filter(force__in=forces))
    now = whereabouts_now(forces & Force.objects.active(), marches)
    before = whereabouts_on(day.number, forces)
    moved = [
        (force, *it)
        for force, it in (dict.fromkeys(before, GONE) | now).items()
        if it != before.get(force, GONE)
    ]
    insert_rows(Footprint, ("force_id", *Whereabouts._fields), moved, day_id=day.number)


def note_turning(movement: Movement, next_place: Place) -> None:
    """Before its way changes. It faces `next_place` if its road ends there, else the nearer end."""
    assert movement.set_out_at is not None
    now = World.load().marching_time
    march = marches_at(now, Movement.objects.filter(pk=movement.pk))[movement.force_id]
    behind, ahead, *_ = march.way
    share = march.share
    if next_place.pk == behind or (next_place.pk != ahead and share < 0.5):
        behind, ahead, share = ahead, behind, 1 - share
    where = {"behind_id": behind, "ahead_id": ahead, "share": share}
    Turning.objects.update_or_create(
        movement=movement, defaults=where | {"after": now - movement.set_out_at}
    )
