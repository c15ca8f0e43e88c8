"""The table, and all that stands on it."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from battles.games.beer_cart.rules.geometry import Box, Point, are_near, clearance, gap
from battles.games.beer_cart.rules.troops import SIDE_NAMES, TABLE_DEPTH, TABLE_WIDTH
from battles.games.beer_cart.rules.units import Condition, Unit

# Rounding can shift a block by a hundredth of an inch, so none is ever put closer than this.
ELBOW_ROOM = 3

Face = Literal["front", "flank", "rear"]


class Cart(NamedTuple):
    side: int
    box: Box

    def __str__(self) -> str:
        return f"{SIDE_NAMES[self.side]} cart"

    @property
    def id(self) -> str:
        return f"{SIDE_NAMES[self.side].lower()}-cart"


class Melee(NamedTuple):
    charger: str
    target: str
    face: Face  # of the target


Piece = Unit | Cart


@dataclass
class Board:
    units: dict[str, Unit]
    carts: tuple[Cart, Cart]
    melees: tuple[Melee, ...] = ()
    turn: int = 0  # each side's turn counts as one
    side: int = 0  # whose turn it is
    rules_version: int = 1

    @property
    def round(self) -> int:
        return (self.turn + 1) // 2

    @property
    def is_opening(self) -> bool:
        """The first turn has no march and no shooting. With them, going first wins two in three."""
        return self.turn == 1

    @property
    def blocks_need_room(self) -> bool:
        return self.rules_version >= 2

    def copy(self) -> "Board":
        return replace(self, units={name: it.copy() for name, it in self.units.items()})

    def army(self, side: int) -> list[Unit]:
        """Its units that have a dwarf standing."""
        return [it for it in self.units.values() if it.side == side and it.standing]

    def on_table(self) -> list[Unit]:
        return [it for it in self.units.values() if it.slots]

    def pieces_of(self, side: int) -> list[Piece]:
        return [*self.army(side), self.carts[side]]

    def obstacles(self) -> list[Piece]:
        return [*self.on_table(), *self.carts]

    def piece(self, name: str) -> Piece | None:
        return self.units.get(name) or next((it for it in self.carts if it.id == name), None)

    def foes_of(self, unit: Unit) -> list[Unit]:
        """Those that it is fighting."""
        charged = [self.units[it.target] for it in self.melees if it.charger == unit.id]
        chargers = [self.units[it.charger] for it in self.melees if it.target == unit.id]
        return [it for it in (*charged, *chargers) if it.standing]

    def is_free(self, unit: Unit) -> bool:
        """To take an order."""
        return not (unit.has_acted or unit.is_fleeing or self.foes_of(unit))

    def nearest_foe(self, piece: Piece) -> tuple[int, Unit]:
        foes = self.army(1 - piece.side)
        nearest = min(foes, key=lambda it: gap(piece.box, it.box))
        return gap(piece.box, nearest.box), nearest

    def overlapped(self, box: Box, mover: Piece) -> Piece | None:
        for piece in self.obstacles():
            other = piece.box
            if are_near(box, other) and piece is not mover and clearance(box, other) < ELBOW_ROOM:
                return piece
        return None

    def has_room(self, box: Box, mover: Piece) -> bool:
        return not overhang(box) and not self.overlapped(box, mover)

    def in_the_way(
        self, unit: Unit, end: Point, *, but: Piece | None = None, stop: Box | None = None
    ) -> list[Piece]:
        """Of a straight walk, the nearest first. Friends make way; enemies and carts do not.

        `stop` is where the block comes to rest. It may turn before it walks, or after.
        """
        start = unit.box.centre
        solid = [it for it in self.obstacles() if it.side != unit.side or isinstance(it, Cart)]
        solid = [it for it in solid if it is not but]
        found = [it for it in solid if it.box.is_crossed(start, end)]
        if stop and self.blocks_need_room:
            blocks = (unit.box_at(start, it) for it in dict.fromkeys((stop.facing, unit.facing)))
            ways = ([it for it in solid if block.sweeps(stop.centre, it.box)] for block in blocks)
            found += [it for it in min(ways, key=len) if it not in found]
        return sorted(found, key=lambda it: it.box.distance_to(start))

    def disengage(self, unit: Unit) -> None:
        self.melees = tuple(it for it in self.melees if unit.id not in it[:2])

    def remove(self, unit: Unit, fate: str, condition: Condition = "painted") -> None:
        """Nobody rejoins it afterwards."""
        unit.slots = tuple(condition if it == "standing" else it for it in unit.slots)
        unit.close_ranks()
        unit.fate, unit.wet, unit.is_fleeing = fate, 0, False
        self.disengage(unit)


def overhang(box: Box) -> int:
    """How far it sticks out over the table's edge."""
    (x, y), (across, down) = box.centre, box.extent()
    return max(0, across - x, x + across - TABLE_WIDTH, down - y, y + down - TABLE_DEPTH)
