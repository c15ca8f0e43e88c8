"""The generated realm's map and Houses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.contrib.auth.hashers import make_password
from django.db import models

from ledgers.heraldry import Armoury, Arms
from ledgers.models import (
    Castle,
    Cause,
    Character,
    Dragon,
    Force,
    House,
    Map,
    Place,
    Region,
    Road,
)
from ledgers.models.named import Named, name_key
from ledgers.services.batch import Batch
from warroom.accounts.models import Member
from warroom.ops.generating import geography

HOUSES_A_REGION = 10
GARRISON, ARMY, YIELDS = 5_000, 30_000, {"food": 60, "gold": 50}

Row = TypeVar("Row", bound=models.Model)


@dataclass(frozen=True)
class Seat:
    """A House, and all that it has."""

    house: House
    holder: Member
    castle: Castle
    field: Place  # where its army stands
    army: Force
    fleet: Force


def _saved(rows: Iterable[Row]) -> list[Row]:
    found = list(rows)
    for row in found:
        if isinstance(row, Named):
            row.key = name_key(row.name)
    return type(found[0])._default_manager.bulk_create(found, batch_size=500) if found else []


def found(staff: Member, count: int, first: int = 1) -> list[Seat]:
    """They are numbered from `first`, and a region takes the number of its first House."""
    numbers = [f"{number:04}" for number in range(first, first + count)]
    regions = _saved(
        Region(name=f"Region {it}", homeland=1 + at % 5)
        for at, it in enumerate(numbers[::HOUSES_A_REGION])
    )
    houses = _saved(
        House(
            name=f"House {it}",
            slug=f"house-{it}",
            region=regions[at // HOUSES_A_REGION],
            strength=1 + at % 5,
            sea=1 + at % 3,
        )
        for at, it in enumerate(numbers)
    )
    holders = _saved(Member(username=f"holder{it}", password=make_password(None)) for it in numbers)
    keeps, fields = (
        _saved(
            Place(name=f"{what} {it}", region=house.region, terrain="coast")
            for it, house in zip(numbers, houses, strict=True)
        )
        for what in ("Keep", "Field")
    )
    garrisons, armies, fleets = (
        _saved(
            Force(house=house, kind=kind, name=name.format(house=house, place=place), place=place)
            for house, place in zip(houses, places, strict=True)
        )
        for kind, name, places in (
            ("garrison", "{place}", keeps),
            ("army", "The host of {house}", fields),
            ("fleet", "The fleet of {house}", keeps),
        )
    )
    castles = _saved(
        Castle(name=it.name, place_id=it.place_id or 0, siege_level=3, garrison=it, yields=YIELDS)
        for it in garrisons
    )
    seats = list(map(Seat, houses, holders, castles, fields, armies, fleets))
    _people(seats)
    _opening_ledger(staff, seats)
    tell_apart()
    return load_seats()


def load_seats() -> list[Seat]:
    """In the order of their numbers."""
    houses = House.objects.order_by("key")
    forces, places = Force.objects.order_by("name"), Place.objects.order_by("key")
    rows = (
        Member.objects.filter(username__startswith="holder").order_by("username"),
        Castle.objects.select_related("place", "garrison").order_by("key"),
        places.filter(name__startswith="Field"),
        forces.filter(name__startswith="The host of"),
        forces.filter(name__startswith="The fleet of"),
    )
    return list(map(Seat, houses, *rows))


def tell_apart() -> None:
    """Gives each House its own arms, and its keep and field their spots."""
    houses, armoury = list(House.objects.order_by("key")), Armoury([])
    for house in houses:
        house.arms = armoury.grant()
    _update(houses, Arms._fields)
    spots = geography.spots([it.region_id or 0 for it in houses], Map.load().frame)
    for what, line in zip(("Keep", "Field"), spots, strict=True):
        places = list(Place.objects.filter(name__startswith=what).order_by("key"))
        for place, spot in zip(places, line, strict=True):
            place.across, place.down = spot
        _update(places, ["across", "down"])


def _update(rows: list[Row], fields: Sequence[str]) -> None:
    """As `bulk_update`, which is slow to build."""
    type(rows[0])._default_manager.bulk_create(
        rows, batch_size=500, update_conflicts=True, unique_fields=["id"], update_fields=fields
    )


def _people(seats: list[Seat]) -> None:
    for seat in seats:
        seat.house.seat = seat.castle
    _update([it.house for it in seats], ["seat"])
    _saved(House.holders.through(house_id=it.house.pk, member_id=it.holder.pk) for it in seats)
    _saved(
        Character(
            name=f"The {rank} of {it.house}",
            house=it.house,
            player=it.holder,
            state=Character.State.FREE,
            force=it.castle.garrison,
        )
        for it in seats
        for rank in ("head", "heir")
    )
    _saved(
        Dragon(
            name=f"The dragon of {it.house}", house=it.house, size="large", force=it.castle.garrison
        )
        for it in seats[::HOUSES_A_REGION]
    )


def _opening_ledger(staff: Member, seats: list[Seat]) -> None:
    batch = Batch()
    for at, seat in enumerate(seats):
        batch.begin(Cause.ADJUSTMENT, actor=staff, reason=f"The opening ledger of {seat.house}")
        stores = {"men": GARRISON, "food": 2_000, "gold": 1_000, "scorpions": 2}
        stores |= {} if at % HOUSES_A_REGION else {"dragons": 1}
        for resource, amount in stores.items():
            batch.set_balance(seat.castle.garrison, resource, amount)
        batch.set_balance(seat.army, "men", ARMY)
        batch.set_balance(seat.fleet, "ships", 20)
    batch.close()


def lay_roads(seats: list[Seat]) -> None:
    _saved(Road(start_id=it.castle.place_id, end=it.field, by_sea=False, days=1) for it in seats)
    fields = [it.field for it in seats]
    pairs = geography.neighbours([it.spot for it in fields], Map.load().frame)
    _saved(Road(start=fields[one], end=fields[two], by_sea=False, days=2) for one, two in pairs)
