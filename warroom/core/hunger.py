"""A castle's day: eating and starving. No Django, so scenario files and forecasts share it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from warroom.core.rulings import Rulings


@dataclass(frozen=True)
class Larder:
    garrison: int
    smallfolk: int
    food: int
    captives: int = 0
    # The garrison and the smallfolk as this run of hungry days began; None while they are fed.
    hungry_from: tuple[int, int] | None = None

    @property
    def mouths(self) -> int:
        return self.garrison + self.smallfolk + self.captives

    def ration(self, rulings: Rulings) -> int:
        return -(-self.mouths // rulings.mouths_per_food)


def eat(larder: Larder, rulings: Rulings, *, besieged: bool) -> Larder:
    """The larder at the day's end. Only a siege kills."""
    ration = larder.ration(rulings)
    if larder.food >= ration or not besieged:
        left = max(larder.food - ration, 0)
        return Larder(larder.garrison, larder.smallfolk, left, larder.captives)
    began = larder.hungry_from or (larder.garrison, larder.smallfolk)
    soldiers, smallfolk = (-(-count * rulings.hunger_percent // 100) for count in began)
    return replace(
        larder,
        garrison=max(larder.garrison - soldiers, 0),
        smallfolk=max(larder.smallfolk - smallfolk, 0),
        food=0,
        hungry_from=began,
    )


def starve(larder: Larder, rulings: Rulings) -> Iterator[Larder]:
    """Each day of a siege, to the one on which the garrison is gone."""
    while larder.garrison:
        larder = eat(larder, rulings, besieged=True)
        yield larder


@dataclass(frozen=True)
class Forecast:
    fed_days: int  # the day after these is the first hungry one
    days_to_fall: int


def forecast(larder: Larder, rulings: Rulings) -> Forecast:
    """If nothing changes. The fed days are skipped in one step, as there may be millions."""
    fed_days = larder.food // larder.ration(rulings) if larder.garrison else 0
    bare = replace(larder, food=0, hungry_from=None) if fed_days else larder
    return Forecast(fed_days, fed_days + sum(1 for _ in starve(bare, rulings)))
