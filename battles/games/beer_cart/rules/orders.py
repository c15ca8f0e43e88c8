"""What the game asks of a player, and the orders that answer it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, StrictBool

from battles.games.beer_cart.rules.board import Board, Piece
from battles.games.beer_cart.rules.geometry import FACING_STEP, INCH, Point
from battles.games.beer_cart.rules.scenario import Rune
from battles.games.beer_cart.rules.units import Unit
from warroom.core.errors import Refusal
from warroom.core.values import Value
from warroom.core.words import listed

MAX_ORDERS = 20

Kind = Literal["deploy", "move", "shoot", "honour", "dead", "broken", "wounds"]
Inches = Annotated[float, Field(ge=-1_000, le=1_000, allow_inf_nan=False, strict=True)]

# The keys that an order may have, besides its unit.
KEYS: dict[Kind, set[str]] = {
    "deploy": {"x", "y", "facing", "rune"},
    "move": {"x", "y", "facing", "target"},
    "shoot": {"target", "range"},
    "honour": {"honour"},
    "dead": set(),
    "broken": set(),
    "wounds": {"wounds"},
}


class Order(Value):
    unit: str = Field(max_length=40, description="Such as red-warriors-a. A cart can be deployed.")
    x: Inches | None = Field(None, description="Its centre, in inches from the left edge.")
    y: Inches | None = Field(None, description="Its centre, in inches from Blue's edge.")
    facing: int | None = Field(
        None,
        strict=True,
        ge=0,
        le=360 - FACING_STEP,
        multiple_of=FACING_STEP,
        description="Clockwise; 0 faces Blue's edge.",
    )
    target: str | None = Field(None, max_length=40, description="What to charge, or shoot at.")
    range: int | None = Field(
        None, strict=True, ge=0, le=1_000, description="The inches that a cannon names."
    )
    wounds: int | None = Field(
        None, ge=0, le=1_000, description="How many of the umpires' it takes."
    )
    rune: Rune | None = None
    honour: StrictBool | None = Field(None, description="Whether the enemy thane's rune works.")

    @classmethod
    def to(cls, unit: str, place: Point, facing: int | None = None) -> "Order":
        return cls(unit=unit, x=place.x / INCH, y=place.y / INCH, facing=facing)

    def place(self, otherwise: Point) -> Point:
        x = otherwise.x if self.x is None else round(self.x * INCH)
        return Point(x, otherwise.y if self.y is None else round(self.y * INCH))

    def given(self) -> dict[str, object]:
        return self.model_dump(exclude_none=True)


@dataclass(frozen=True)
class Ask:
    side: int
    kind: Kind
    units: tuple[str, ...]  # those that an order may name
    wounds: int = 0

    @classmethod
    def about(cls, side: int, kind: Kind, pieces: Iterable[Piece], wounds: int = 0) -> "Ask":
        return cls(side, kind, tuple(it.id for it in pieces), wounds)


class Fault(NamedTuple):
    text: str
    unit: str = ""  # the id of the piece whose order must change

    @classmethod
    def of(cls, piece: Piece, text: str) -> "Fault":
        return cls(f"{piece}: {text}", piece.id)


class IllegalOrders(Refusal):
    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__("illegal_order", "\n".join(it.text for it in faults), field="orders")
        self.faults = faults


def illegal(*faults: str | Fault) -> IllegalOrders:
    return IllegalOrders([Fault(it) if isinstance(it, str) else it for it in faults])


def require_well_formed(board: Board, ask: Ask, orders: Sequence[Order]) -> None:
    named = [it.unit for it in orders]
    for order in orders:
        piece = board.piece(order.unit)
        if piece is None or order.unit not in ask.units:
            why = why_no_order(board, piece) if isinstance(piece, Unit) else ""
            raise illegal(
                f"{piece or repr(order.unit)} can take no order now{f' ({why})' * bool(why)}. "
                f"These can: {listed(ask.units)}."
            )
        if named.count(order.unit) > 1:
            raise illegal(Fault(f"{piece} can take only one order.", piece.id))
        if stray := order.given().keys() - KEYS[ask.kind] - {"unit"}:
            raise illegal(Fault.of(piece, f"“{min(stray)}” is no part of this step."))


def why_no_order(board: Board, unit: Unit) -> str:
    reasons = {
        "out of the game": not unit.standing,
        "fleeing": unit.is_fleeing,
        "in close combat": board.foes_of(unit),
        "has acted this turn": unit.has_acted and unit.side == board.side,
    }
    return next((why for why, holds in reasons.items() if holds), "")
