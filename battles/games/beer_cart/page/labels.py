"""Names on the board, large enough for a phone, each where it covers no other."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from battles.games.beer_cart.rules.board import Board, Cart, Piece
from battles.games.beer_cart.rules.geometry import Point, distance
from battles.games.beer_cart.rules.troops import SIDE_NAMES, TABLE_DEPTH, TABLE_WIDTH

_SIZE = 150  # as in beer-cart.css: 11 px on a board that is 360 px wide
_HEIGHT = _SIZE * 4 // 3  # a line of the site's text face
_SHORT_NAMES = {"flame-cannon": "Flame", "bolt-thrower": "Bolts"}
_NARROW, _WIDE = " ilrt", "Wmw"
_STEPS_AWAY = 8
_COST_OF_COVERING = 1_500  # a piece, against each hundredth of an inch further off


class Area(NamedTuple):
    centre: Point
    half_width: int
    half_height: int

    def meets(self, other: "Area") -> bool:
        return (
            abs(self.centre.x - other.centre.x) < self.half_width + other.half_width
            and abs(self.centre.y - other.centre.y) < self.half_height + other.half_height
        )

    def nearest_to(self, point: Point) -> Point:
        (x, y), wide, high = self
        return Point(max(x - wide, min(x + wide, point.x)), max(y - high, min(y + high, point.y)))


class Label(NamedTuple):
    piece: Piece
    text: str
    area: Area

    @property
    def colour(self) -> str:
        return SIDE_NAMES[self.piece.side].lower()

    @property
    def anchor(self) -> tuple[str, int]:
        """SVG's name for it, and its x. It is the end by its piece, for type that is smaller."""
        (x, _), wide, _ = self.area
        aside = x - self.piece.box.centre.x
        if abs(aside) <= wide:
            return "middle", x
        return ("start", x - wide) if aside > 0 else ("end", x + wide)

    @property
    def pointer(self) -> tuple[Point, Point] | None:
        """A line to its piece, if it had to stand off."""
        start = self.area.nearest_to(self.piece.box.centre)
        end = self.piece.box.nearest_to(start)
        return (start, end) if distance(start, end) > _SIZE // 2 else None


def labels_of(board: Board, pieces: Iterable[Piece]) -> list[Label]:
    covered = [_area_of(it) for it in board.obstacles()]
    labels: list[Label] = []
    for piece in sorted(pieces, key=lambda it: it.box.half_width):  # the small ones need it most
        text = short_name(piece)
        costs = {
            area: cost + _COST_OF_COVERING * sum(map(area.meets, covered))
            for cost, area in _places(piece, _half_width(text))
            if not any(area.meets(it.area) for it in labels)
        }
        if costs:
            labels.append(Label(piece, text, min(costs, key=costs.__getitem__)))
    return labels


def short_name(piece: Piece) -> str:
    if isinstance(piece, Cart):
        return "Cart"
    name = _SHORT_NAMES.get(piece.profile.kind) or piece.name.partition(" ")[2]
    return name[0].upper() + name[1:]


def _area_of(piece: Piece) -> Area:
    return Area(piece.box.centre, *piece.box.extent())


def _half_width(text: str) -> int:
    """Enough for a broad bold face."""
    ems = sum(0.5 if it in _NARROW else 1.1 if it in _WIDE else 0.74 for it in text)
    return round(ems * _SIZE / 2) + _SIZE // 10


def _places(piece: Piece, half_width: int) -> Iterator[tuple[int, Area]]:
    """With the cost of each. The best is on the side of its own edge, away from the fighting."""
    (x, y), wide, high = _area_of(piece)
    home, half_height = -1 if piece.side else 1, _HEIGHT // 2
    ways = [(0, home), (0, -home), (1, 0), (-1, 0), (1, home), (-1, home), (1, -home), (-1, -home)]
    for away in range(0, _STEPS_AWAY * half_height, half_height):
        for rank, (right, down) in enumerate(ways):
            across = x + right * (half_width + (wide + away if not down else 0))
            below = y + down * (high + half_height + away)
            centre = Point(
                max(half_width, min(TABLE_WIDTH - half_width, across)),
                max(half_height, min(TABLE_DEPTH - half_height, below)),
            )
            yield 2 * away + 20 * rank, Area(centre, half_width, half_height)
