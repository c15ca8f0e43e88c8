"""The generated realm's map and Houses."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from django.contrib.auth.hashers import make_password
from django.db import models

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
from ledgers.services.arms import open_armoury
from ledgers.services.batch import Batch
from ledgers.services.movements import request_movement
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


def found(staff: Member, count: int) -> list[Seat]:
    numbers = [f"{number:04}" for number in range(1, count + 1)]
    regions = _saved(
        Region(name=f"Region {it}", homeland=1 + at % 5)
        for at, it in enumerate(numbers[: count // HOUSES_A_REGION])
    )
    armoury = open_armoury()
    houses = _saved(
        House(
            name=f"House {it}",
            slug=f"house-{it}",
            region=regions[at // HOUSES_A_REGION],
            strength=1 + at % 5,
            sea=1 + at % 3,
            **armoury.grant()._asdict(),
        )
        for at, it in enumerate(numbers)
    )
    holders = _saved(Member(username=f"holder{it}", password=make_password(None)) for it in numbers)
    Member.objects.create_user("reader")
    homes = [it.region_id or 0 for it in houses]
    keeps, fields = (
        _saved(
            Place(name=f"{what} {it}", region_id=home, terrain="coast", across=across, down=down)
            for it, home, (across, down) in zip(numbers, homes, spots, strict=True)
        )
        for what, spots in zip(
            ("Keep", "Field"), geography.spots(homes, Map.load().frame), strict=True
        )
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
    return seats


def _people(seats: list[Seat]) -> None:
    for seat in seats:
        seat.house.seat = seat.castle
    House.objects.bulk_update([it.house for it in seats], ["seat"], batch_size=500)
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
        batch.begin(Cause.ADJUSTMENT, actor=staff, reason="The opening ledger")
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


def ask_staff(seats: list[Seat]) -> None:
    """One fleet in five waits for leave to sail."""
    for seat in seats[:: HOUSES_A_REGION // 2]:
        request_movement(actor=seat.holder, force=seat.fleet, destination=seat.field)
