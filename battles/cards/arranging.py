"""Finding room on the map's card, for the weightiest things first."""

from collections.abc import Iterator
from typing import NamedTuple

Point = tuple[float, float]

_GAP, _MARGIN = 2, 6


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.left + other.width + _GAP
            and other.left < self.left + self.width + _GAP
            and self.top < other.top + other.height + _GAP
            and other.top < self.top + self.height + _GAP
        )


class Room:
    """Each method gives the box that it took, or None if there was no room."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.taken: list[Box] = []

    def on(self, at: Point, width: float, height: float) -> Box | None:
        """Moved inwards if it would cross the edge."""
        left = min(max(at[0] - width / 2, _MARGIN), self.width - width - _MARGIN)
        top = min(max(at[1] - height / 2, _MARGIN), self.height - height - _MARGIN)
        return self._take(Box(left, top, width, height))

    def beside(self, at: Point, width: float, height: float, clear: float) -> Box | None:
        """`clear` is how far whatever marks the point reaches."""
        boxes = _boxes_round(at, width, height, clear + _GAP + 1)
        return next(filter(None, map(self._take, boxes)), None)

    def _take(self, box: Box) -> Box | None:
        box = Box(*(round(it, 1) for it in box))
        right, bottom = self.width - box.left - box.width, self.height - box.top - box.height
        if min(box.left, box.top, right, bottom) < _MARGIN or any(
            box.meets(it) for it in self.taken
        ):
            return None
        self.taken.append(box)
        return box


def _boxes_round(at: Point, width: float, height: float, clear: float) -> Iterator[Box]:
    x, y = at
    lefts = {"middle": x - width / 2, "east": x + clear, "west": x - clear - width}
    yield Box(lefts["middle"], y + clear, width, height)
    yield Box(lefts["east"], y - height / 2, width, height)
    yield Box(lefts["west"], y - height / 2, width, height)
    yield Box(lefts["middle"], y - clear - height, width, height)
    for top in (y - height, y):
        yield from (Box(lefts[it], top, width, height) for it in ("east", "west"))
    for top in (y + clear, y - clear - height):
        yield from (Box(left, top, width, height) for left in (x - clear, x + clear - width))
