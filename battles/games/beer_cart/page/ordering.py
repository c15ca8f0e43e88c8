"""The open question, for the player who must answer it: what is legal, and why the rest is not."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from battles.games.beer_cart.computer import orders_for
from battles.games.beer_cart.fields import read_orders
from battles.games.beer_cart.options import Options, Place, options_for, place_of
from battles.games.beer_cart.page.drawing import range_outline
from battles.games.beer_cart.page.guide import lesson_tip, tip_for_anyone
from battles.games.beer_cart.rules import aiming, charges
from battles.games.beer_cart.rules.board import Board, Piece
from battles.games.beer_cart.rules.deployment import LEEWAY
from battles.games.beer_cart.rules.game import Game, check
from battles.games.beer_cart.rules.geometry import INCH, Point, gap
from battles.games.beer_cart.rules.orders import Fault, IllegalOrders
from battles.games.beer_cart.rules.play import Play
from battles.games.beer_cart.rules.scenario import CART_FROM_FOE
from battles.games.beer_cart.rules.troops import CHARGE, TABLE_DEPTH, TABLE_WIDTH
from battles.games.beer_cart.rules.units import Unit

Typed = list[dict[str, object]]


@dataclass(frozen=True)
class Card:
    """One unit's part of the orders form."""

    piece: Piece
    options: Options
    typed: dict[str, object]  # what was sent, if it was refused

    @property
    def place(self) -> Place:
        return place_of(self.piece.box)

    @property
    def kind(self) -> str:
        return self.piece.profile.kind if isinstance(self.piece, Unit) else "cart"

    @property
    def label(self) -> str:
        name = str(self.piece).partition(" ")[2]
        return name[0].upper() + name[1:]

    @property
    def names_a_range(self) -> bool:
        return isinstance(self.piece, Unit) and aiming.names_a_range(self.piece)


class Ordering:
    def __init__(self, game: Game, typed: Typed | None, *, is_lesson: bool) -> None:
        assert game.ask
        self.game, self.board, self.ask = game, game.board, game.ask
        self.typed, self.is_lesson = typed, is_lesson

    @cached_property
    def options(self) -> list[Options]:
        return options_for(self.board, self.ask)

    @cached_property
    def cards(self) -> list[Card]:
        """Wounds start shared out as the computer would, so that one press answers."""
        typed = self.typed or (self._suggested if self.ask.kind == "wounds" else [])
        by_unit = {str(it.get("unit")): it for it in typed}
        pieces = ((self.board.piece(it["unit"]), it) for it in self.options)
        return [Card(piece, it, by_unit.get(it["unit"], {})) for piece, it in pieces if piece]

    @property
    def tip(self) -> str:
        tip = tip_for_anyone(self.board, self.ask, self.game.play.settings)
        if self.is_lesson and not tip:
            return lesson_tip(self.ask.kind, self.board.round, self.options)
        return tip

    @property
    def shares(self) -> range:
        return range(self.ask.wounds + 1)

    @property
    def for_the_board(self) -> dict[str, object]:
        """What static/beer-cart/orders.js reads."""
        board, ask = self.board, self.ask
        own = [it for it in board.army(ask.side) if it.id not in ask.units]
        theirs = board.carts[1 - ask.side]
        return {
            "units": [self._with_ranges(it) for it in self.cards],
            "busy": {
                it.id: f"No orders for {it} now: {why_busy(self.game.play, it)}." for it in own
            },
            "faults": [it._asdict() for it in faults_in(self.game, self.typed or [])],
            "suggested": self._suggested if self.is_lesson else [],
            "deployment": ask.kind == "deploy"
            and {
                "band": [it._asdict() for it in cart_band(board, ask.side)],
                "theirCart": theirs.id,
                "keepOut": range_outline(theirs, CART_FROM_FOE, is_all_round=True),
            },
        }

    @cached_property
    def _suggested(self) -> Typed:
        return [it.given() for it in orders_for(self.game.play, self.ask)]

    def _with_ranges(self, card: Card) -> dict[str, object]:
        unit, board = card.piece, self.board
        if not isinstance(unit, Unit) or self.ask.kind == "deploy":
            return {**card.options, "outline": "", "barred": {}}
        if self.ask.kind == "shoot":
            reach = aiming.longest_shot(unit)
            why = {it.id: aiming.why_no_shot(board, unit, it) for it in board.army(1 - unit.side)}
        else:
            reach = 0 if unit.profile.is_machine else CHARGE
            foes = [it for it in board.pieces_of(1 - unit.side) if gap(unit.box, it.box) <= reach]
            why = {it.id: charges.why_no_charge(board, unit, it) for it in foes}
        outline = range_outline(unit, reach, is_all_round=not unit.is_regiment) if reach else ""
        return {**card.options, "outline": outline, "barred": why}


def faults_in(game: Game, typed: object) -> Sequence[Fault]:
    """What would refuse these orders. No die is rolled."""
    try:
        if game.ask:
            check(game.play, game.ask, read_orders(typed))
    except IllegalOrders as refusal:
        return refusal.faults
    return []


def why_busy(play: Play, unit: Unit) -> str:
    """Of a unit that is not asked to move or shoot."""
    board = play.board
    if unit.is_fleeing:
        return "it is fleeing, and must rally first"
    if foes := board.foes_of(unit):
        return f"it is fighting {foes[0]}, and fights on by itself"
    if unit.has_drunk:
        return "it is drinking from its own cart this turn"
    if unit.has_acted:
        told = (
            it.text
            for frame in play.frames
            if frame.board.turn == board.turn
            for it in frame.events
        )
        deeds = [it.rstrip(".!") for it in told if it.startswith(unit.name)]
        return "it has had its go this turn" + "".join(f" (“{it}”)" for it in deeds[:1])
    if not unit.profile.reach:
        return "it has nothing to shoot with"
    if unit.ready_on_turn > board.turn:
        return "it fires only every other turn"
    return "it has no enemy in range and in sight"


def cart_band(board: Board, side: int) -> list[Point]:
    """An inch apart, along the middle of the strip in which rule 1 lets the side's cart stand."""
    spots = (_cart_at(board, side, x) for x in range(INCH, TABLE_WIDTH, INCH))
    return [it for it in spots if it]


def _cart_at(board: Board, side: int, x: int) -> Point | None:
    cart = board.carts[side]
    front, back = TABLE_DEPTH // 2 + cart.box.half_depth, TABLE_DEPTH - cart.box.half_depth
    spots = [Point(x, TABLE_DEPTH - y if side else y) for y in range(front, back, LEEWAY // 5)]

    def from_foes(spot: Point) -> int:
        return board.nearest_foe(cart._replace(box=cart.box._replace(centre=spot)))[0]

    spot = spots[bisect_left(spots, CART_FROM_FOE + LEEWAY // 3, hi=len(spots) - 1, key=from_foes)]
    return spot if 0 <= from_foes(spot) - CART_FROM_FOE <= LEEWAY else None
