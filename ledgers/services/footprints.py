"""Keeping where forces were, for the map's replay. The clock calls this, holding the lock."""

from ledgers.models import Day, Footprint, Force, Movement
from ledgers.selectors.map.whereabouts import GONE, marches_at, whereabouts_now, whereabouts_on
from warroom.world.models import World


def leave_footprints(day: Day) -> None:
    """Only for the forces that are not where they were the day before."""
    moment = min(day.due_at, World.load().marching_time)
    now = whereabouts_now(Force.objects.active(), marches_at(moment, Movement.objects.all()))
    before = whereabouts_on(day.number, Force.objects.all())
    Footprint.objects.bulk_create(
        Footprint(force_id=force, day=day, **it._asdict())
        for force, it in (dict.fromkeys(before, GONE) | now).items()
        if it != before.get(force, GONE)
    )
