"""Staff's work on the map: where places lie, and its scale."""

from collections.abc import Mapping

from django.db.models import ProtectedError, Q
from django.urls import reverse

from ledgers.cartography.frames import Spot, carried_along
from ledgers.models import House, Map, Place, Region, Road
from ledgers.models.named import name_key
from ledgers.services.castles import add_castle
from ledgers.services.realm import save_place, save_region
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.words import counted
from warroom.world.lock import write_lock
from warroom.world.services import record_staff_action


@write_lock()
def add_place_at(
    *,
    actor: Member,
    name: str,
    region: str,
    terrain: str,
    spot: Spot,
    house: House | None = None,
    siege_level: int = 1,
) -> Place:
    """A `region` that does not exist is made. With a `house`, the place gets an empty castle."""
    require_staff(actor)
    home = Region.objects.filter(key=name_key(region)).first()
    home = home or save_region(actor=actor, name=region, homeland=1)
    across, down = spot
    place = save_place(
        actor=actor, name=name, region=home, terrain=terrain, across=across, down=down
    )
    if house:
        reason = "Put on the map"
        add_castle(
            actor=actor, house=house, place=place, siege_level=siege_level, men=0, reason=reason
        )
    return place


@write_lock()
def move_places(*, actor: Member, spots: Mapping[int, Spot | None]) -> list[Place]:
    """By the place's id. None takes it off the map. No road's days change."""
    require_staff(actor)
    places = Place.objects.in_bulk(spots)
    if missing := spots.keys() - places.keys():
        raise Refusal("no_such_place", f"There is no place {min(missing)}.", field="spots")
    shifts = {}
    for pk, spot in spots.items():
        if spot and (was := places[pk].spot):
            shifts[pk] = spot[0] - was[0], spot[1] - was[1]
        places[pk].across, places[pk].down = spot or (None, None)
    Place.objects.bulk_update(places.values(), ["across", "down"], batch_size=200)
    roads = list(Road.objects.filter(Q(start__in=shifts) | Q(end__in=shifts)).exclude(bends=[]))
    for road in roads:
        ends = (shifts.get(it, (0, 0)) for it in (road.start_id, road.end_id))
        road.bends = carried_along(road.bends, *ends)
    Road.objects.bulk_update(roads, ["bends"], batch_size=200)
    first, *others = places.values()
    _record(actor, f"Moved {counted(len(places), 'place') if others else first} on the map")
    return [first, *others]


@write_lock()
def remove_place(*, actor: Member, place: Place) -> None:
    """With its roads. Only one that nothing has happened at."""
    require_staff(actor)
    try:
        place.delete()
    except ProtectedError:
        message = f"{place} is on the record: it has had a castle, a force, a march or a battle."
        raise Refusal("in_use", f"{message} You can rename it instead.", status=409) from None
    _record(actor, f"Removed the place {place}")


@write_lock()
def set_scale(*, actor: Member, march_days: float | None, sail_days: float | None) -> None:
    require_staff(actor)
    chart = Map.load()
    chart.march_days, chart.sail_days = march_days, sail_days
    chart.save()
    _record(actor, "Set the map's scale")


def _record(actor: Member, summary: str) -> None:
    record_staff_action(actor, summary, url=reverse("realm"))
