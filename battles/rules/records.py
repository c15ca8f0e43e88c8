"""What happened in a turn, with every die and named bonus. Pages, posts and the API render it."""

from typing import Any

from pydantic import Field

from battles.rules.sides import SIDES, Ending, Side
from warroom.core.values import Value


class Bonus(Value):
    name: str
    amount: int
    source: str


class Roll(Value):
    side: Side
    dice: tuple[int, ...]
    bonuses: tuple[Bonus, ...] = ()

    @property
    def dice_total(self) -> int:
        return sum(self.dice)

    @property
    def score(self) -> int:
        return self.dice_total + sum(bonus.amount for bonus in self.bonuses)


class Contest(Value):
    """Both sides' rolls in the order rolled. Every attempt but the last was a tie."""

    attempts: tuple[tuple[Roll, Roll], ...]
    winner: Side

    @property
    def scores(self) -> dict[Side, int]:
        return {roll.side: roll.score for roll in self.attempts[-1]}

    @property
    def dice(self) -> list[int]:
        return [die for attempt in self.attempts for roll in attempt for die in roll.dice]


class HouseLoss(Value):
    house: str
    troops: int
    men: int


class Loss(Value):
    side: Side
    houses: tuple[HouseLoss, ...]

    @property
    def troops(self) -> int:
        return sum(house.troops for house in self.houses)

    @property
    def men(self) -> int:
        return sum(house.men for house in self.houses)


class Burning(Value):
    dragons: tuple[str, ...]
    loss: Loss


class Shot(Value):
    side: Side
    number: int
    dice: tuple[int, ...]
    target: str
    hit: bool
    downed: bool

    @property
    def total(self) -> int:
        return sum(self.dice)


def _of_some_rules() -> Any:
    """Left out of a record, and so of a proof, under rules that have no such thing."""
    return Field(None, exclude_if=lambda it: it is None)


class TurnRecord(Value):
    number: int
    unit: int | None = _of_some_rules()
    fodder: int | None = _of_some_rules()
    contest: Contest
    clash: tuple[Loss, Loss]  # the loser's, then the winner's
    dragonfire: tuple[Burning, ...]
    shots: tuple[Shot, ...]
    standing: dict[Side, int]
    ending: Ending | None
    morale_lost: int | None = _of_some_rules()  # by the loser
    morale: dict[Side, int] | None = _of_some_rules()  # after the turn
    rout: Loss | None = _of_some_rules()

    @property
    def losses(self) -> list[Loss]:
        burned = (burning.loss for burning in self.dragonfire)
        return [*self.clash, *burned, *([self.rout] if self.rout else [])]

    @property
    def first(self) -> Side:
        return self.contest.attempts[0][0].side

    @property
    def dice(self) -> list[int]:
        """Every die of the turn, in the order that the rules call for them."""
        return self.contest.dice + [die for shot in self.shots for die in shot.dice]

    def summary(self) -> dict[str, object]:
        """The turn in the shape that scenario results and the API share."""
        return {
            "number": self.number,
            "first": self.first,
            "scores": self.contest.scores,
            "winner": self.contest.winner,
            **({"morale": {side: self.morale[side] for side in SIDES}} if self.morale else {}),
            "standing": {side: self.standing[side] for side in SIDES},
            "dice": self.dice,
        }


class Fate(Value):
    """One commander's flips of the God's Coin."""

    name: str
    side: Side
    flips: tuple[str, ...]

    @property
    def dies(self) -> bool:
        return self.flips[-1] == "tails"
