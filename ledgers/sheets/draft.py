"""The realm in memory, while a sheet is laid over it.

New rows and balances go into one batch. A change to a row that exists calls its usual service.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.utils.text import slugify

from ledgers.models import (
    Castle,
    Cause,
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
from ledgers.services.batch import Batch
from ledgers.services.forces import _ordinal
from ledgers.services.realm import save_place, save_region
from ledgers.sheets.cells import after
from ledgers.sheets.charting import Charting, way_called
from ledgers.sheets.names import Spellings
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.world.models import World

NO_REGION = "Uncharted lands"


class Draft:
    def __init__(self, actor: Member, reason: str) -> None:
        self.actor, self.reason, self.batch = actor, reason, Batch()
        self.batch.begin(Cause.ADJUSTMENT, actor=actor, reason=reason)
        self.changes: list[str] = []
        self.notes: dict[str, None] = {}  # an ordered set
        world = World.load()
        self.day = world.day
        self.has_plain_weeks = world.day_length == timedelta(days=1) and not world.weekdays_off
        self.new_keys: dict[str, str] = {}  # of the columns that the import has made goods of
        self.goods = {slug: name.lower() for slug, name in Good.objects.values_list("slug", "name")}
        self.skills = list(Skill.objects.all())
        self.regions = {it.key: it for it in Region.objects.all()}
        self.places = {it.key: it for it in Place.objects.all()}
        regions = {it.pk: it for it in self.regions.values()}
        for place in self.places.values():
            place.region = regions[place.region_id]
        self.houses = {it.key: it for it in House.objects.select_related("region")}
        self.dragons = {it.key: it for it in Dragon.objects.all()}
        people = Character.objects.select_related("house", "player", "place", "force__place")
        self.characters = {it.key: it for it in people}
        self.castles: dict[str, Castle] = {}
        self.castle_at: dict[str, Castle] = {}
        # These two go by the House's key.
        self.seats: dict[str, Castle] = {}
        self.forces: defaultdict[str, list[Force]] = defaultdict(list)
        # What earlier rows have settled: a name, and the value or the count that they gave it.
        self.given: dict[tuple[str, ...], Any] = {}
        self._loaded: list[Force] = []  # kept alive, since the batch knows them by `id()`
        self._slugs = {"new", *(it.slug for it in self.houses.values())}
        self._slug_numbers: Counter[str] = Counter()
        self._raised = Counter(Force.objects.values_list("house__key", "kind"))
        self._load(Q())
        self.spellings = Spellings(self._names(), self.note)

    @cached_property
    def charting(self) -> Charting:
        return Charting(self.places)

    def close(self) -> None:
        self.batch.close()
        if "charting" in vars(self):
            self.charting.flush()

    def _names(self) -> dict[str, list[str]]:
        tables: dict[str, Iterable[Named]] = {
            "house": self.houses.values(),
            "region": self.regions.values(),
            "place": self.places.values(),
            "castle": self.castles.values(),
            "character": self.characters.values(),
            "dragon": self.dragons.values(),
        }
        names = {what: [it.name for it in rows] for what, rows in tables.items()}
        for key, forces in self.forces.items():
            names[f"army {key}"] = [it.name for it in forces if not it.is_garrison]
        return names

    def _load(self, which: Q) -> None:
        forces = Force.objects.active().filter(which)
        related = ("house", "place", "claim", "castle__blockade")
        for force in forces.select_related(*related).prefetch_related("stocks", "passengers"):
            self._loaded.append(force)
            self.batch.track(force)
            self.forces[force.house.key].append(force)
            if force.place:
                force.place = self.places[force.place.key]
            if force.place and hasattr(force, "castle"):
                castle = force.castle
                castle.place = force.place
                self.castles[castle.key] = self.castle_at[force.place.key] = castle
                if castle.pk == force.house.seat_id:
                    self.seats[force.house.key] = castle

    def reload(self, houses: Iterable[House]) -> None:
        """After a service has moved things between their forces."""
        keys = [house.key for house in houses]
        for key in keys:
            self.forces.pop(key, None)
            self.seats.pop(key, None)
        self._load(Q(house__key__in=keys))

    def call(self, service: Callable[..., Any], change: str, at: str, **arguments: object) -> Any:
        """A refusal is laid at the column `at`."""
        self.batch.flush()
        try:
            result = service(actor=self.actor, reason=self.reason, **arguments)
        except Refusal as refusal:
            raise Refusal(refusal.code, refusal.message, field=at) from None
        self.changes.append(change)
        return result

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
        self.batch.add(house)
        self.houses[house.key] = house
        summary = f"{house}: Strength {house.strength}, Sea {house.sea}"
        summary += "" if house.levy_cap is None else f", levy cap {house.levy_cap:,}"
        self.batch.note(house, f"Added {summary}")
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
            change = f"New region {name}, Homeland {rating}"
            self.regions[key] = self.call(save_region, change, "region", name=name, homeland=rating)
        elif homeland and homeland != region.homeland:
            change = f"{region}: Homeland {region.homeland} → {homeland}"
            self.call(save_region, change, "homeland", region=region, homeland=homeland)
        return self.regions[key]

    def place(self, name: str, region: Region | None) -> Place:
        key = name_key(name)
        if key not in self.places:
            self.places[key] = Place(name=name, region=region or self.region(NO_REGION))
            self.batch.add(self.places[key])
            self.changes.append(f"New place {name}, in {self.places[key].region}")
        return self.places[key]

    def set_days(self, road: Road, days: Decimal) -> None:
        if days != road.days:
            called = way_called(road.start, road.end, by_sea=road.by_sea)
            self.changes.append(f"The {called}: {float(road.days):g} → {float(days):g} days")
            road.days = days
            self.charting.edited(road)

    def open_to_ships(self, place: Place) -> None:
        if place.terrain == Place.Terrain.INLAND:
            change = f"{place} is on the coast, since it has ships"
            if place.pk:
                self.call(save_place, change, "ships", place=place, terrain=Place.Terrain.COAST)
            else:
                place.terrain = Place.Terrain.COAST
                self.changes.append(change)

    def new_force(self, house: House, kind: str, place: Place, name: str = "") -> Force:
        if house.is_extinct:
            raise Refusal("extinct", f"{house} is extinct, and can hold nothing.", field="house")
        if kind == Force.Kind.FLEET:
            self.open_to_ships(place)
        if kind != Force.Kind.FLEET and place.terrain == Place.Terrain.SEA:
            message = f"{place} is open sea, where men need ships."
            raise Refusal("wrong_terrain", message, field="place")
        self._raised[house.key, kind] += 1
        number = _ordinal(self._raised[house.key, kind])
        name = name or f"{number} {house.name.removeprefix('The ')} {kind}"
        force = Force(house=house, kind=kind, place=place, name=name)
        self.batch.add(force)
        self.forces[house.key].append(force)
        if kind != Force.Kind.GARRISON:
            self.changes.append(f"New {kind} of {house} at {place}: {force}")
        return force

    def is_busy(self, force: Force) -> bool:
        return bool(business_of(force))

    def leave_alone(self, force: Force) -> None:
        self.note(f"{force} is {business_of(force)}, and was left alone.")

    def set_amount(self, force: Force, resource: str, amount: int | None) -> None:
        held = self.batch.held(force, resource)
        if amount is None or (amount := after(amount, held)) == held:
            return
        if self.is_busy(force):
            self.leave_alone(force)
            return
        self.batch.set_balance(force, resource, amount)
        self.changes.append(f"{force}: {self.goods.get(resource, resource)} {held:,} → {amount:,}")
