"""The two ways to say where something is on the map."""

from collections.abc import Collection
from dataclasses import dataclass
from math import hypot

# Across and down, each from 0 to 100. This is what is stored, so a sharper picture moves nothing.
Spot = tuple[float, float]
Line = tuple[Spot, ...]

_MARGIN = 0.06  # of the longer side, round points that a frame is fitted to


@dataclass(frozen=True)
class Frame:
    """The map's edges in X and Y: its picture's pixels, or the scale of a sheet or an export."""

    left: float
    top: float
    width: float
    height: float

    @classmethod
    def bounding(cls, points: Collection[tuple[float, float]]) -> "Frame":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @classmethod
    def around(cls, points: Collection[tuple[float, float]]) -> "Frame":
        """With a margin, and at most twice as long as it is broad."""
        box = cls.bounding(points)
        side = max(box.width, box.height)
        if side < 1e-4:
            side = max(abs(box.left), abs(box.top), 1)
        width, height = (max(it, side / 2) + 2 * _MARGIN * side for it in (box.width, box.height))
        return box._resized(width, height)

    def widened_for(self, points: Collection[tuple[float, float]]) -> "Frame":
        if not (outside := [it for it in points if not self.holds(*it)]):
            return self
        corners = [self.xy((0, 0)), self.xy((100, 100))]
        whole = self.bounding([*corners, *outside])
        gap = _MARGIN * max(whole.width, whole.height)
        return self.bounding(corners + [(x + it, y + it) for x, y in outside for it in (-gap, gap)])

    def shaped_like(self, other: "Frame") -> "Frame":
        """The least such frame that holds this one."""
        zoom = max(self.width / other.width, self.height / other.height)
        return self._resized(other.width * zoom, other.height * zoom)

    def _resized(self, width: float, height: float) -> "Frame":
        x, y = self.xy((50, 50))
        return Frame(x - width / 2, y - height / 2, width, height)

    def xy(self, spot: Spot) -> tuple[float, float]:
        return self.left + spot[0] * self.width / 100, self.top + spot[1] * self.height / 100

    def spot(self, x: float, y: float) -> Spot:
        return (x - self.left) * 100 / self.width, (y - self.top) * 100 / self.height

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.left <= self.width and 0 <= y - self.top <= self.height

    def widths_between(self, start: Spot, end: Spot) -> float:
        """As the crow flies. From the west edge to the east is 1."""
        return hypot(end[0] - start[0], (end[1] - start[1]) * self.height / self.width) / 100


def carried_along(bends: Line, start_shift: Spot, end_shift: Spot) -> Line:
    """A road's bends, once its ends have moved by so much. Moving them back restores it."""

    def carried(bend: Spot, share: float, axis: int) -> float:
        return round(bend[axis] + start_shift[axis] * (1 - share) + end_shift[axis] * share, 4)

    shares = ((it, number / (len(bends) + 1)) for number, it in enumerate(bends, 1))
    return tuple((carried(it, share, 0), carried(it, share, 1)) for it, share in shares)
