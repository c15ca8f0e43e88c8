"""What is drawn beneath the places when there is no picture."""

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
