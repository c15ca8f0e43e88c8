"""The realm in memory, while a sheet is laid over it. What is to be written goes to `pending`."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any, TypeVar

from django.db.models import Model, QuerySet, prefetch_related_objects
from django.utils.text import slugify

from ledgers.models import (
    Blockade,
    Castle,
    Character,
    Dragon,
    Force,
    Good,
    House,
    Place,
    Region,
    Road,
    Skill,
)
from ledgers.models.named import Named, name_key
from ledgers.selectors.busy import business_of
from ledgers.services.forces import _ordinal
from ledgers.services.records import set_fields
from ledgers.sheets.cells import after
from ledgers.sheets.charting import Charting, way_called
from ledgers.sheets.names import Spellings
from ledgers.sheets.pending import Pending
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.core.progress import Tracker
from warroom.world.bulk import any_of
from warroom.world.models import World

NO_REGION = "Uncharted lands"

Row = TypeVar("Row", bound=Named)


class Draft:
    """It has one copy of each row, and they point to one another. All that it reads is watched."""

    def __init__(self, actor: Member, reason: str) -> None:
        world = World.load()
        self.actor, self.reason, self.pending = actor, reason, Pending(actor, reason, world)
        self.pending.watch(World.objects.all(), "day_length", "weekdays_off")
        self.changes: list[str] = []
        self.notes: dict[str, None] = {}  # an ordered set
        self.has_plain_weeks = world.day_length == timedelta(days=1) and not world.weekdays_off
        self.new_keys: dict[str, str] = {}  # of the columns that the import has made goods of
        self.goods = {it.slug: it.name.lower() for it in self._read(Good.objects.all()).values()}
        self.skills = list(self._read(Skill.objects.all()).values())
        self.regions = self._read(Region.objects.all())
        self.places = self._read(Place.objects.all())
        self.houses = self._read(House.objects.all())
        _link([*self.places.values(), *self.houses.values()], region=self.regions.values())
        self.castles: dict[str, Castle] = {}
        self.castle_at: dict[str, Castle] = {}
        # These three go by the House's key.
        self.seats: dict[str, Castle] = {}
        self.pools: dict[str, Force] = {}
        self._forces: defaultdict[str, list[Force]] = defaultdict(list)
        self._consulted: set[int] = set()  # the Houses whose forces the plan has looked at
        # What earlier rows have settled: a name, and the value or the count that they gave it.
        self.given: dict[tuple[str, ...], Any] = {}
        self._slugs = {"new", *(it.slug for it in self.houses.values())}
        self._slug_numbers: Counter[str] = Counter()
        self._raised = Counter(Force.objects.values_list("house__key", "kind"))
        self._load_forces()
        self.spellings = Spellings(self._names, self.note)

    @cached_property
    def day(self) -> int:
        self.pending.watch(World.objects.all(), "day")
        return World.load().day

    @cached_property
    def charting(self) -> Charting:
        return Charting(self.places, self.pending)

    @cached_property
    def dragons(self) -> dict[str, Dragon]:
        dragons = self._read(Dragon.objects.all())
        _link(dragons.values(), house=self.houses.values(), force=self.all_forces)
        return dragons

    @cached_property
    def characters(self) -> dict[str, Character]:
        people = self._read(Character.objects.select_related("player", "claim"))
        houses, places = self.houses.values(), self.places.values()
        _link(people.values(), house=houses, place=places, force=self.all_forces)
        _link(houses, head=people.values(), heir=people.values())
        return people

    @property
    def all_forces(self) -> list[Force]:
        """Whoever relies on one of them must `consult` it."""
        return [force for forces in self._forces.values() for force in forces]

    def forces_of(self, house: House) -> list[Force]:
        if not house._state.adding:
            self._consulted.add(house.pk)
        return self._forces[house.key]

    def consult(self, force: Force | None) -> None:
        if force:
            self.forces_of(force.house)

    def prepare(self, track: Tracker) -> None:
        """Other Houses can march and fight meanwhile, and not outdate the plan."""
        if self._consulted:
            theirs = Force.objects.filter(house__in=any_of(self._consulted), is_disbanded=False)
            self.pending.watch(theirs)
            self.pending.watch(Force.objects.exclude(aboard=None), "pk", "aboard")
            self.pending.watch(Blockade.objects.all(), "castle")
        self.pending.prepare(track)

    def _read(self, rows: QuerySet[Row], *watched: str) -> dict[str, Row]:
        self.pending.watch(rows, *watched)
        return {it.key: it for it in rows}

    def _names(self, what: str) -> Iterable[str]:
        kind, _, house = what.partition(" ")
        if kind == "army":
            return [it.name for it in self._forces[house] if not it.is_garrison]
        return [it.name for it in getattr(self, f"{kind}s").values()]

    def _load_forces(self) -> None:
        forces = list(Force.objects.filter(is_disbanded=False).prefetch_related("claim"))
        watched = "pk", "name", "place", "siege_level", "garrison", "yields"  # and not its days
        castles = self._read(Castle.objects.select_related("blockade"), *watched)
        _link(forces, house=self.houses.values(), place=self.places.values())
        _link(castles.values(), garrison=forces, place=self.places.values())
        prefetch_related_objects([it for it in forces if it.is_fleet], "passengers")
        self.pending.load_balances()
        for force in forces:
            if force.kind == Force.Kind.POOL:
                self.pools.setdefault(force.house.key, force)
            else:
                self._forces[force.house.key].append(force)
        for castle in castles.values():
            self.castles[castle.key] = self.castle_at[castle.place.key] = castle
            if castle.pk == castle.house.seat_id:
                self.seats[castle.house.key] = castle

    def edit(self, row: Named, **fields: object) -> str:
        """Says in words what changed, as the journal and the staff log have it."""
        self.pending.edited(row, *fields)
        return set_fields(row, fields)

    def note(self, text: str) -> None:
        self.notes[text] = None

    def default(self, value: int | None, what: str) -> int:
        if value is None:
            self.note(f"Where the sheet gives no {what} for something new, it is 1.")
        return value or 1

    def house(self, name: str) -> House:
        if (house := self.houses.get(name_key(name))) is None:
            message = f"There is no House called {name}. Import the Houses first."
            raise Refusal("no_such_house", message, field="house")
        return house

    def free_slug(self, name: str) -> str:
        slug = base = slugify(name)[:70] or "house"
        while slug in self._slugs:
            self._slug_numbers[base] += 1
            slug = f"{base}-{self._slug_numbers[base] + 1}"
        self._slugs.add(slug)
        return slug

    def new_house(self, name: str, region: Region | None, **fields: object) -> House:
        house = House(name=name, slug=self.free_slug(name), region=region, **fields)
        self.pending.add(house)
        self.houses[house.key] = house
        summary = f"{house}: Strength {house.strength}, Sea {house.sea}"
        summary += "" if house.levy_cap is None else f", levy cap {house.levy_cap:,}"
        self.pending.note(house, f"Added {summary}")
        self.changes.append(f"New House {summary}")
        return house

    def region(self, name: str, homeland: int | None = None) -> Region:
        key = name_key(name)
        if homeland and (first := self.given.setdefault(("homeland", key), homeland)) != homeland:
            message = f"Homeland belongs to the region, and an earlier row gives {name} {first}."
            raise Refusal("two_homelands", message, field="homeland")
        region = self.regions.get(key)
        if region is None:
            rating = self.default(homeland, "Homeland")
            region = self.regions[key] = self.pending.add(Region(name=name, homeland=rating))
            self.pending.log(f"Region {region}: added", region)
            self.changes.append(f"New region {name}, Homeland {rating}")
        elif homeland and homeland != region.homeland:
            self.changes.append(f"{region}: Homeland {region.homeland} → {homeland}")
            self.pending.log(f"Region {region}: {self.edit(region, homeland=homeland)}", region)
        return region

    def place(self, name: str, region: Region | None) -> Place:
        key = name_key(name)
        if key not in self.places:
            self.places[key] = Place(name=name, region=region or self.region(NO_REGION))
            self.pending.add(self.places[key])
            self.changes.append(f"New place {name}, in {self.places[key].region}")
        return self.places[key]

    def set_days(self, road: Road, days: Decimal) -> None:
        if days != road.days:
            called = way_called(road.start, road.end, by_sea=road.by_sea)
            self.changes.append(f"The {called}: {float(road.days):g} → {float(days):g} days")
            self.pending.edit(road, days=days)

    def open_to_ships(self, place: Place) -> None:
        if place.terrain == Place.Terrain.INLAND:
            self.changes.append(f"{place} is on the coast, since it has ships")
            edits = self.edit(place, terrain=Place.Terrain.COAST.value)
            if not place._state.adding:
                self.pending.log(f"Place {place}: {edits}", place)

    def new_force(self, house: House, kind: str, place: Place, name: str = "") -> Force:
        require_not_extinct(house)
        if kind == Force.Kind.FLEET:
            self.open_to_ships(place)
        if kind != Force.Kind.FLEET and place.terrain == Place.Terrain.SEA:
            message = f"{place} is open sea, where men need ships."
            raise Refusal("wrong_terrain", message, field="place")
        self._raised[house.key, kind] += 1
        number = _ordinal(self._raised[house.key, kind])
        name = name or f"{number} {house.name.removeprefix('The ')} {kind}"
        force = Force(house=house, kind=kind, place=place, name=name)
        self.pending.add(force)
        self.forces_of(house).append(force)
        if kind != Force.Kind.GARRISON:
            self.changes.append(f"New {kind} of {house} at {place}: {force}")
        return force

    def is_busy(self, force: Force) -> bool:
        self.consult(force)
        return bool(business_of(force))

    def leave_alone(self, force: Force) -> None:
        self.note(f"{force} is {business_of(force)}, and was left alone.")

    def set_amount(self, force: Force, resource: str, amount: int | None) -> None:
        if amount is None:
            return
        held = self.pending.held(force, resource)
        if (amount := after(amount, held)) == held:
            return
        if self.is_busy(force):
            self.leave_alone(force)
            return
        self.pending.set_balance(force, resource, amount)
        self.say_amount(force, resource, held, amount)

    def say_amount(self, force: Force, resource: str, held: int, amount: int) -> None:
        self.changes.append(f"{force}: {self.goods.get(resource, resource)} {held:,} → {amount:,}")


def require_not_extinct(house: House) -> None:
    if house.is_extinct:
        raise Refusal("extinct", f"{house} is extinct, and can hold nothing.", field="house")


def _link(rows: Iterable[Model], **targets: Iterable[Model]) -> None:
    """Points each named field of the rows at the copy that is among its targets."""
    for name, loaded in targets.items():
        by_id = {it.pk: it for it in loaded}
        for row in rows:
            if target := by_id.get(getattr(row, f"{name}_id")):
                setattr(row, name, target)
