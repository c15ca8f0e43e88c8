"""Working out where a batch's gains go, and where its losses come from."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ledgers.models import Force, Good, House, Resource
from ledgers.models.bookkeeping import HouseBatch
from ledgers.selectors.busy import business_of
from warroom.core.numbers import MAX_NUMBER


@dataclass(frozen=True)
class Wish:
    house: House
    resource: str
    amount: int  # less than 0 for a loss
    where: str = ""  # in a sheet


@dataclass(frozen=True)
class Step:
    force: Force
    resource: str
    amount: int
    balance: int  # afterwards


def changeable() -> dict[str, str]:
    """What a batch can change, with its name."""
    fixed = {Resource.MEN.value: "Men", Resource.SHIPS.value: "Ships", Resource.LEVY.value: "Levy"}
    return dict(Good.objects.values_list("slug", "name")) | fixed


def with_holdings(house_ids: Iterable[int]) -> list[Force]:
    forces = Force.objects.filter(house__in=house_ids, is_disbanded=False)
    related = forces.select_related("house", "claim", "castle__blockade")
    return list(related.prefetch_related("stocks", "passengers"))


class Plan:
    """It writes nothing, and asks the same few queries however many Houses there are."""

    def __init__(self, wishes: Sequence[Wish]) -> None:
        self.steps: list[Step] = []
        self.shortfalls: list[str] = []
        self.names = {slug: name.lower() for slug, name in changeable().items()}
        self._houses = House.objects.in_bulk({it.house.pk for it in wishes})
        self._forces: defaultdict[int, list[Force]] = defaultdict(list)
        # A new pool cannot be hashed, so forces go by `id()`.
        self._held: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for force in sorted(with_holdings(self._houses), key=lambda it: not _is_seat(it)):
            self._forces[force.house_id].append(force)
            self._held[id(force)].update(
                {it.resource: it.amount for it in force.stocks.all() if not it.of_house_id}
            )
        for wish in wishes:
            if wish.amount and (why := self._grant(wish)):
                self.shortfalls.append(f"{wish.where}: {why}" if wish.where else why)

    @property
    def house_ids(self) -> set[int]:
        return {it.force.house_id for it in self.steps}

    def digest(self) -> str:
        """With the last batch in it, so that one preview cannot be applied twice."""
        last = HouseBatch.objects.values_list("pk", flat=True).first()
        steps = [(it.force.house_id, it.force.pk, it.resource, it.amount) for it in self.steps]
        return hashlib.sha256(repr((last, steps)).encode()).hexdigest()

    def _grant(self, wish: Wish) -> str:
        """As much as can be. Says why, if that is not all."""
        house = self._houses[wish.house.pk]
        if house.is_extinct:
            return f"{house} is extinct."
        if wish.resource == Resource.LEVY:
            return self._change_levy(house, wish.amount)
        what = self.names[wish.resource]
        able = [it for it in self._forces[house.pk] if _can_hold(it, wish.resource)]
        free, left = [it for it in able if not business_of(it)], wish.amount
        if left > 0:
            free.sort(key=lambda it: not it.is_garrison)
        for force in free:
            left -= self._change(force, wish.resource, left, MAX_NUMBER)
        if not left:
            return ""
        if left < 0:
            able = [it for it in able if self._held[id(it)][wish.resource]]
            why = f"{house} can give only {left - wish.amount:,} of {-wish.amount:,} {what}."
        else:
            why = f"{house} has nowhere to put {left:,} {what}."
        busy = next((it for it in able if business_of(it)), None)
        return f"{why} {busy} is {business_of(busy)}." if busy else why

    def _change_levy(self, house: House, amount: int) -> str:
        if house.levy_cap is None:
            return f"{house} has no levy cap, and so no levy."
        forces = self._forces[house.pk]
        pool = next((it for it in forces if it.kind == Force.Kind.POOL), None)
        if pool is None:
            forces.append(pool := Force(house=house, kind=Force.Kind.POOL, name="The levy pool"))
        if (done := self._change(pool, Resource.LEVY.value, amount, house.levy_cap)) == amount:
            return ""
        if amount > 0:
            return f"{house}'s levy cap leaves room for only {done:,} of {amount:,} men."
        return f"{house}'s levy has only {-done:,} of {-amount:,} men."

    def _change(self, force: Force, resource: str, amount: int, most: int) -> int:
        held = self._held[id(force)]
        if done := max(-held[resource], min(amount, max(0, most - held[resource]))):
            held[resource] += done
            self.steps.append(Step(force, resource, done, held[resource]))
        return done


def _is_seat(force: Force) -> bool:
    return hasattr(force, "castle") and force.castle.pk == force.house.seat_id


def _can_hold(force: Force, resource: str) -> bool:
    if force.kind == Force.Kind.POOL:
        return False
    if resource in (Resource.MEN, Resource.SHIPS):
        return force.is_fleet == (resource == Resource.SHIPS)
    return True
