"""What is drawn beneath the places when there is no picture."""

from collections.abc import Callable

from pydantic import Field

from ledgers.cartography.frames import Line, Spot
from warroom.core.values import Value

Area = tuple[Line, ...]  # rings, filled even-odd: one inside another is a hole


class Land(Value):
    ground: Area  # all else is water
    regions: dict[int, Area] = Field(default_factory=dict)  # by the region's id
    rivers: tuple[Line, ...] = ()
    mountains: tuple[Spot, ...] = ()
    woods: tuple[Spot, ...] = ()

    def redrawn(self, move: Callable[[Line], Line]) -> "Land":
        return Land(
            ground=tuple(map(move, self.ground)),
            regions={pk: tuple(map(move, area)) for pk, area in self.regions.items()},
            rivers=tuple(map(move, self.rivers)),
            mountains=move(self.mountains),
            woods=move(self.woods),
        )
