"""Standing orders that may name a morale as well as a number of troops."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from battles.rules.sides import Side

MAX_MORALE = 1_000  # the most that the house rules can start a side with


class Orders(dict[Side, int | None]):
    """Rules that know no morale read it as each side's number of troops, and nothing more."""

    def __init__(
        self, at_troops: Mapping[Side, int | None], at_morale: Mapping[Side, int | None]
    ) -> None:
        super().__init__(at_troops)
        self.at_troops = {side: at for side, at in at_troops.items() if at}
        self.at_morale = {side: at for side, at in at_morale.items() if at}

    def of(self, side: Side) -> "Orders":
        """Without its enemy's."""
        return Orders({side: self.get(side)}, {side: self.at_morale.get(side)})


class Given(Protocol):
    """An order, as the site or a proof keeps it."""

    @property
    def on(self) -> Side: ...
    @property
    def from_turn(self) -> int: ...
    @property
    def retreat_at(self) -> int | None: ...
    @property
    def retreat_at_morale(self) -> int | None: ...


def in_force(given: Iterable[Given], turn: int) -> Orders:
    """A side's last order replaces the whole of its earlier ones."""
    latest = {it.on: it for it in given if it.from_turn <= turn}
    return Orders(
        {side: it.retreat_at for side, it in sorted(latest.items())},
        {side: it.retreat_at_morale for side, it in sorted(latest.items())},
    )


def at_morale(orders: Mapping[Side, int | None]) -> Mapping[Side, int]:
    return orders.at_morale if isinstance(orders, Orders) else {}
