"""A table with a few units on it, in inches, and loaded dice."""

from collections import Counter, deque

from battles.games.beer_cart.rules import game, ranks, wounds
from battles.games.beer_cart.rules.board import Melee
from battles.games.beer_cart.rules.deployment import standard_board
from battles.games.beer_cart.rules.geometry import Point
from battles.games.beer_cart.rules.orders import Order
from battles.games.beer_cart.rules.play import Play, Settings


class Loaded:
    """Faces by purpose. Past those, a die shows 3, which passes every test and hits nothing."""

    def __init__(self, faces):
        self.left = {purpose.replace("_", "-"): deque(it) for purpose, it in faces.items()}

    def roll(self, address, faces):
        return self.left[address.purpose].popleft() if self.left.get(address.purpose) else 3


class Table:
    """It is Red's turn. Red's cart is at (24, 30.5) and Blue's at (24, 5.5)."""

    def __init__(self, **places):
        self.board = board = standard_board()
        board.units = {it: board.units[it] for it in (name.replace("_", "-") for name in places)}
        board.turn = 3
        for unit, (x, y, *facing) in zip(board.units.values(), places.values(), strict=True):
            centre = Point(round(x * 100), round(y * 100))
            unit.stand_at(unit.box_at(centre, *facing or [unit.facing]))
        self.play = Play(board, Loaded({}))

    def __getattr__(self, name):
        return self.board.units[name.replace("_", "-")]

    def rolling(self, *, mild=False, **faces):
        self.play.dice, self.play.settings = Loaded(faces), Settings(mild_umpires=mild)
        return self.play

    def fighting(self, face="front"):
        charger, target = list(self.board.units.values())[:2]
        self.board.melees = (Melee(charger.id, target.id, face),)
        return self

    def answer(self, steps, *answers):
        """Runs a part of the game, and returns what it asked."""
        asks, orders = [], None
        for answer in (*answers, None):
            try:
                asks.append(steps.send(orders))
            except StopIteration:
                break
            orders = [Order(**it) for it in answer]
            game.check(self.play, asks[-1], orders)
        assert len(asks) == len(answers)
        return asks

    def end_turn(self, **faces):
        wounds.wipe_off(self.rolling(**faces))
        ranks.clear_the_fallen(self.play)


def dwarfs(unit):
    """Standing, painted and knocked out."""
    counts = Counter(it.condition for it in unit.dwarfs())
    return counts["standing"], counts["painted"], counts["knocked_out"]
