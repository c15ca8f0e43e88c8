"""What a House owns, as plain values, and how a day draws on it. Nothing here is saved."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from warroom.core.numbers import MAX_NUMBER


@dataclass(slots=True)
class Holding:
    """One force."""

    pk: int
    is_army: bool
    is_lent: bool
    is_claimed: bool = False  # by a march or a topic, itself or through its fleet
    is_in_battle: bool = False
    is_besieged: bool = False
    amounts: Counter[str] = field(default_factory=Counter)
    # A castle's day, as things stand.
    yields: Mapping[str, int] = field(default_factory=dict)
    ration: int = 0

    @property
    def is_within_reach(self) -> bool:
        return not (self.is_besieged or self.is_in_battle)

    def room_for(self, resource: str) -> int:
        return MAX_NUMBER - self.amounts[resource]

    def add(self, resource: str, amount: int) -> int:
        """Returns how much of it there was room for."""
        added = min(amount, self.room_for(resource))
        self.amounts[resource] += added
        return added


Shares = list[tuple[Holding, int]]


def total(shares: Shares) -> int:
    return sum(share for _, share in shares)


@dataclass(slots=True)
class Estate:
    """One House."""

    pk: int
    name: str
    slug: str
    liege_id: int | None
    tax_percent: int
    has_levy: bool
    holdings: list[Holding] = field(default_factory=list)  # the seat, then the oldest first
    has_seat: bool = False

    def copy(self) -> Self:
        holdings = [replace(it, amounts=it.amounts.copy()) for it in self.holdings]
        return replace(self, holdings=holdings)

    @property
    def tax_chest(self) -> Holding | None:
        """Where its vassals' taxes go."""
        return self.holdings[0] if self.has_seat and not self.holdings[0].is_besieged else None

    @property
    def paid_at(self) -> Holding | None:
        """Where standing payments to it go. A lent force is the last choice."""
        within_reach = (it for it in self.holdings if it.is_within_reach)
        return min(within_reach, key=lambda it: it.is_lent, default=None)

    @property
    def men_and_ships(self) -> tuple[int, int]:
        """Those that cost upkeep."""
        men = sum(it.amounts["men"] for it in self.holdings if it.is_army)
        return men, sum(it.amounts["ships"] for it in self.holdings)

    @property
    def gold_yield(self) -> int:
        return sum(min(it.yields.get("gold", 0), it.room_for("gold")) for it in self.holdings)

    def tax_on(self, gold: int) -> int:
        return gold * self.tax_percent // 100

    def take_tax(self, tax: int, harvest: Mapping[int, int]) -> Shares:
        """Out of the gold that each garrison has just been given."""
        fresh = ((it, min(harvest.get(it.pk, 0), it.amounts["gold"])) for it in self.holdings)
        return _take("gold", tax, fresh)

    def take(self, resource: str, amount: int) -> Shares:
        """Or as much of it as is within reach."""
        held = ((it, it.amounts[resource]) for it in self.holdings if it.is_within_reach)
        return _take(resource, amount, held)

    def take_deserters(self, percent: int) -> Shares:
        """A march or a siege needs an army to the end, so that one keeps its last man."""
        shares = []
        for army in self.holdings:
            men = army.amounts["men"] if army.is_army and not army.is_in_battle else 0
            if (gone := min(-(-men * percent // 100), men - army.is_claimed)) > 0:
                army.amounts["men"] -= gone
                shares.append((army, gone))
        return shares


def _take(resource: str, amount: int, sources: Iterable[tuple[Holding, int]]) -> Shares:
    shares = []
    for holding, most in sources:
        if share := min(amount, most):
            amount -= share
            holding.amounts[resource] -= share
            shares.append((holding, share))
    return shares
