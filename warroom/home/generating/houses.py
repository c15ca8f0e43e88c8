"""The generated realm's map and Houses."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from django.contrib.auth.hashers import make_password
from django.db import models

from ledgers.models import (
    Castle,
    Cause,
    Character,
    Claim,
    Dragon,
    Force,
    House,
    Movement,
    Place,
    Region,
    Road,
)
from ledgers.models.named import Named, name_key
from warroom.accounts.models import Member
from warroom.home.generating.scribe import Scribe
from warroom.world.models import signed_by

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


def saved(rows: Iterable[Row]) -> list[Row]:
    found = list(rows)
    for row in found:
        if isinstance(row, Named):
            row.key = name_key(row.name)
    return type(found[0])._default_manager.bulk_create(found, batch_size=500) if found else []


def found(scribe: Scribe, count: int) -> list[Seat]:
    numbers = [f"{number:04}" for number in range(1, count + 1)]
    regions = saved(
        Region(name=f"Region {it}", homeland=1 + at % 5)
        for at, it in enumerate(numbers[: count // HOUSES_A_REGION])
    )
    houses = saved(
        House(
            name=f"House {it}",
            slug=f"house-{it}",
            region=regions[at // HOUSES_A_REGION],
            strength=1 + at % 5,
            sea=1 + at % 3,
        )
        for at, it in enumerate(numbers)
    )
    holders = saved(Member(username=f"holder{it}", password=make_password(None)) for it in numbers)
    Member.objects.create_user("reader")
    keeps, fields = (
        saved(
            Place(name=f"{what} {it}", region_id=house.region_id or 0, terrain="coast")
            for it, house in zip(numbers, houses, strict=True)
        )
        for what in ("Keep", "Field")
    )
    garrisons, armies, fleets = (
        saved(
            Force(house=house, kind=kind, name=name.format(house=house, place=place), place=place)
            for house, place in zip(houses, places, strict=True)
        )
        for kind, name, places in (
            ("garrison", "{place}", keeps),
            ("army", "The host of {house}", fields),
            ("fleet", "The fleet of {house}", keeps),
        )
    )
    castles = saved(
        Castle(name=it.name, place_id=it.place_id or 0, siege_level=3, garrison=it, yields=YIELDS)
        for it in garrisons
    )
    seats = list(map(Seat, houses, holders, castles, fields, armies, fleets))
    _people_and_roads(seats)
    _opening_ledger(scribe, seats)
    return seats


def _people_and_roads(seats: list[Seat]) -> None:
    for seat in seats:
        seat.house.seat = seat.castle
    House.objects.bulk_update([it.house for it in seats], ["seat"], batch_size=500)
    saved(House.holders.through(house_id=it.house.pk, member_id=it.holder.pk) for it in seats)
    saved(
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
    saved(
        Dragon(
            name=f"The dragon of {it.house}", house=it.house, size="large", force=it.castle.garrison
        )
        for it in seats[::HOUSES_A_REGION]
    )
    saved(Road(start_id=it.castle.place_id, end=it.field, by_sea=False, days=1) for it in seats)
    saved(
        Road(start=one.field, end=two.field, by_sea=False, days=2) for one, two in pairwise(seats)
    )


def _opening_ledger(scribe: Scribe, seats: list[Seat]) -> None:
    for at, seat in enumerate(seats):
        scribe.post(Cause.ADJUSTMENT, reason="The opening ledger")
        stores = {"men": GARRISON, "food": 2_000, "gold": 1_000, "scorpions": 2}
        stores |= {} if at % HOUSES_A_REGION else {"dragons": 1}
        for resource, amount in stores.items():
            scribe.change(seat.castle.garrison, resource, amount)
        scribe.change(seat.army, "men", ARMY)
        scribe.change(seat.fleet, "ships", 20)
    scribe.flush()


def ask_staff(scribe: Scribe, seats: list[Seat]) -> None:
    """One fleet in five waits for leave to sail."""
    for seat in seats[:: HOUSES_A_REGION // 2]:
        movement = Movement.objects.create(
            force=seat.fleet,
            origin_id=seat.castle.place_id,
            destination=seat.field,
            men=0,
            ships=20,
            manifest="20 ships",
            **signed_by(seat.holder),
        )
        seat.fleet.claim = Claim.objects.create(
            label=str(movement), url=movement.get_absolute_url()
        )
        seat.fleet.save()
