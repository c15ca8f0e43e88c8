"""The standard deployment, and rearranging it within rule 1."""

from collections.abc import Iterator, Sequence

from battles.games.beer_cart.rules.board import Board, Cart, overhang
from battles.games.beer_cart.rules.geometry import INCH, Box, Point, gap, inches
from battles.games.beer_cart.rules.orders import Fault, Order, illegal
from battles.games.beer_cart.rules.scenario import CART_FROM_FOE, MAX_GAP
from battles.games.beer_cart.rules.troops import (
    PROFILES,
    SIDE_NAMES,
    SIDES,
    TABLE_DEPTH,
    TABLE_WIDTH,
    Kind,
)
from battles.games.beer_cart.rules.units import Unit, all_standing

LEEWAY = INCH // 2  # on the 18", since nobody can place a block to a hundredth of an inch
_MIDDLE = TABLE_DEPTH // 2
_LINE = _MIDDLE + MAX_GAP // 2  # Red's front

# Red's units: a letter, inches from the left edge, and inches behind the line.
_STANDARD: list[tuple[Kind, str, float, float]] = [
    ("thane", "", 27.5, 0),
    ("warriors", "A", 15, 0),
    ("warriors", "B", 33, 0),
    ("slayers", "", 40, 0),
    ("crossbows", "", 24, 0),
    ("cannon", "", 37, 6),
    ("flame-cannon", "", 19.5, 1),
    ("bolt-thrower", "", 9, 3),
]
_IN_THE_LESSON = (
    *("red-thane", "red-warriors-a", "red-warriors-b", "red-crossbows", "red-cannon"),
    *("blue-crossbows", "blue-slayers"),
)


def standard_board() -> Board:
    """Blue is Red turned half round."""

    def placed(side: int, x: int, y: int) -> Point:
        return Point(TABLE_WIDTH - x, TABLE_DEPTH - y) if side else Point(x, y)

    units = {}
    for side in SIDES:
        for kind, letter, across, back in _STANDARD:
            profile = PROFILES[kind]
            name = f"{SIDE_NAMES[side]} {profile.title} {letter}".strip()
            front = placed(side, round(across * INCH), _LINE + round(back * INCH))
            key = name.lower().replace(" ", "-")
            slots = all_standing(profile.models)
            units[key] = Unit(key, name, side, profile, front, 180 * side, slots)
    cart_y = TABLE_DEPTH - _LINE + CART_FROM_FOE + INCH // 2
    red, blue = (
        Cart(side, Box(placed(side, TABLE_WIDTH // 2, cart_y), 180 * side, INCH, INCH // 2))
        for side in SIDES
    )
    return Board(units, (red, blue))


def lesson_board() -> Board:
    """A few units a side, so that a first game is short."""
    board = standard_board()
    board.units = {name: unit for name, unit in board.units.items() if name in _IN_THE_LESSON}
    return board


def deploy(board: Board, side: int, orders: Sequence[Order], *, allows_runes: bool) -> None:
    """The other army stands where it is: as it has deployed, or in the standard places."""
    for order in orders:
        piece = board.piece(order.unit)
        assert piece is not None
        facing = piece.box.facing if order.facing is None else order.facing
        box = piece.box._replace(centre=order.place(piece.box.centre), facing=facing)
        if isinstance(piece, Cart):
            cart = Cart(side, box)
            board.carts = (board.carts[0], cart) if side else (cart, board.carts[1])
        else:
            piece.stand_at(box)
        if order.rune:
            if not (allows_runes and isinstance(piece, Unit) and piece.profile.kind == "thane"):
                raise illegal(
                    "Rule 14: only a thane has a rune, and only if the game allows runes."
                )
            piece.rune = order.rune
    if faults := [*_misplaced(board, side), *_against_rule_one(board, side)]:
        raise illegal(*faults)


def _misplaced(board: Board, side: int) -> Iterator[Fault]:
    for piece in board.pieces_of(side):
        box = piece.box
        from_middle = (_MIDDLE - box.centre.y if side else box.centre.y - _MIDDLE) - box.extent()[1]
        if over := overhang(box):
            yield Fault.of(piece, f"it would be {inches(over)} over the table's edge.")
        elif from_middle < 0:
            yield Fault.of(
                piece, f"an army deploys in its own half, not {inches(-from_middle)} past it."
            )
        elif other := board.overlapped(box, piece):
            yield Fault.of(piece, f"units never overlap, and it would stand on {other}.")


def _against_rule_one(board: Board, side: int) -> Iterator[Fault]:
    between = min(gap(red.box, blue.box) for red in board.army(0) for blue in board.army(1))
    if between > MAX_GAP:
        limit = f"the armies must be within {inches(MAX_GAP)}"
        yield Fault(f"Rule 1: {limit}, not {inches(between)} apart.")
    for cart in board.carts:
        away, foe = board.nearest_foe(cart)
        if not CART_FROM_FOE <= away <= CART_FROM_FOE + LEEWAY:
            yield Fault(
                f"Rule 1: the {cart} must be {inches(CART_FROM_FOE)} from its nearest foe, or up "
                f"to {inches(LEEWAY)} more. It would be {inches(away)} from {foe}.",
                cart.id if cart.side == side else foe.id,
            )
