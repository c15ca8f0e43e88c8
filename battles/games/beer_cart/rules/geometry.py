"""Whole-number geometry, so that a game replays alike on every machine.

Lengths are hundredths of an inch. x runs right and y runs down. A facing is in degrees,
clockwise from straight up, in steps of 15.
"""

from functools import lru_cache
from math import isqrt
from typing import NamedTuple

INCH = 100
FACING_STEP = 15
FACINGS = range(0, 360, FACING_STEP)

_ONE = 10_000
_QUARTER = (0, 2588, 5000, 7071, 8660, 9659, _ONE)  # sines, from 0 to 90 degrees
_HALF = (*_QUARTER, *_QUARTER[-2:0:-1])
_SIN = dict(zip(FACINGS, (*_HALF, *(-it for it in _HALF)), strict=True))
_COS = {facing: _SIN[(facing + 90) % 360] for facing in FACINGS}


class Point(NamedTuple):
    x: int
    y: int


class Box(NamedTuple):
    centre: Point
    facing: int
    half_width: int
    half_depth: int

    def at(self, right: int, forward: int) -> Point:
        return shifted(self.centre, self.facing, right, forward)

    def local(self, point: Point) -> tuple[int, int]:
        """How far to its right, and how far before its centre."""
        dx, dy = point.x - self.centre.x, point.y - self.centre.y
        sin, cos = _SIN[self.facing], _COS[self.facing]
        return share(dx * cos + dy * sin, _ONE), share(dx * sin - dy * cos, _ONE)

    def corners(self) -> list[Point]:
        wide, deep = self.half_width, self.half_depth
        return [self.at(right, ahead) for right in (-wide, wide) for ahead in (-deep, deep)]

    def nearest_to(self, point: Point) -> Point:
        right, ahead = self.local(point)
        wide, deep = self.half_width, self.half_depth
        return self.at(max(-wide, min(wide, right)), max(-deep, min(deep, ahead)))

    def distance_to(self, point: Point) -> int:
        right, ahead = self.local(point)
        across, along = max(0, abs(right) - self.half_width), max(0, abs(ahead) - self.half_depth)
        return isqrt(across * across + along * along)

    def faces(self, point: Point) -> bool:
        """Whether it lies in the 90 degrees that spread from the front corners."""
        right, ahead = self.local(point)
        return ahead - self.half_depth >= max(0, abs(right) - self.half_width)

    def is_crossed(self, start: Point, end: Point) -> bool:
        (x1, y1), (x2, y2) = self.local(start), self.local(end)
        wide, deep = self.half_width, self.half_depth
        if (
            min(x1, x2) >= wide
            or max(x1, x2) <= -wide
            or min(y1, y2) >= deep
            or max(y1, y2) <= -deep
        ):
            return False
        return abs(x1 * y2 - x2 * y1) < wide * abs(y2 - y1) + deep * abs(x2 - x1)

    def sweeps(self, end: Point, other: "Box") -> bool:
        """Whether it would run into the other if it slid to `end` without turning."""
        start, far = self.centre, other.centre
        span = self.half_width + self.half_depth + other.half_width + other.half_depth
        if distance(start, far) > distance(start, end) + span:
            return False
        swept, corners = [*self.corners(), *self._replace(centre=end).corners()], other.corners()
        facings = (self.facing, self.facing + 90, other.facing, other.facing + 90)
        axes = [(_SIN[it % 360], -_COS[it % 360]) for it in facings]
        if start != end:
            axes.append((end.y - start.y, start.x - end.x))
        for dx, dy in axes:  # two convex shapes are apart if their shadows are, on one of these
            own, theirs = ([x * dx + y * dy for x, y in points] for points in (swept, corners))
            if max(own) <= min(theirs) or max(theirs) <= min(own):
                return False
        return True

    def extent(self) -> tuple[int, int]:
        """How far it reaches from its centre, along x and along y."""
        sin, cos = abs(_SIN[self.facing]), abs(_COS[self.facing])
        wide, deep = self.half_width, self.half_depth
        return share(wide * cos + deep * sin, _ONE), share(wide * sin + deep * cos, _ONE)


def share(amount: int, parts: int) -> int:
    """Division that rounds alike on both sides of zero, so that mirrored armies stay mirrored."""
    return (amount + parts // 2) // parts if amount >= 0 else -((parts // 2 - amount) // parts)


def shifted(point: Point, facing: int, right: int, forward: int) -> Point:
    sin, cos = _SIN[facing], _COS[facing]
    return Point(
        point.x + share(right * cos + forward * sin, _ONE),
        point.y + share(right * sin - forward * cos, _ONE),
    )


def distance(start: Point, end: Point) -> int:
    return isqrt((end.x - start.x) ** 2 + (end.y - start.y) ** 2)


def along(start: Point, towards: Point, length: int) -> Point:
    whole = distance(start, towards) or 1
    dx, dy = towards.x - start.x, towards.y - start.y
    return Point(start.x + share(dx * length, whole), start.y + share(dy * length, whole))


def heading(start: Point, end: Point) -> int:
    dx, dy = end.x - start.x, end.y - start.y
    return max(FACINGS, key=lambda facing: dx * _SIN[facing] - dy * _COS[facing])


def turn_between(one: int, other: int) -> int:
    return min((one - other) % 360, (other - one) % 360)


def clearance(one: Box, other: Box) -> int:
    """The widest strip between them along any edge. Below zero, they overlap."""
    turn = (one.facing - other.facing) % 360
    sin, cos = abs(_SIN[turn]), abs(_COS[turn])
    strips = []
    for near, far in ((one, other), (other, one)):
        right, ahead = near.local(far.centre)
        wide, deep = far.half_width, far.half_depth
        strips.append(abs(right) - near.half_width - (wide * cos + deep * sin) // _ONE)
        strips.append(abs(ahead) - near.half_depth - (wide * sin + deep * cos) // _ONE)
    return max(strips)


def are_near(one: Box, other: Box) -> bool:
    """A quick test that is true of any two that touch."""
    span = one.half_width + one.half_depth + other.half_width + other.half_depth
    return abs(one.centre.x - other.centre.x) < span and abs(one.centre.y - other.centre.y) < span


@lru_cache(maxsize=4096)
def gap(one: Box, other: Box) -> int:
    """Between their nearest edges."""
    pairs = ((one, other), (other, one))
    return min(box.distance_to(corner) for box, far in pairs for corner in far.corners())


def inches(length: int) -> str:
    return f'{length / INCH:g}"'
