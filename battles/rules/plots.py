"""A plot's steps as they are sealed, and rolling them."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field, StrictBool, StrictInt, field_validator, model_validator

from battles.dice.source import Dice
from battles.rules.rolls.notation import read_roll
from battles.rules.rolls.rolling import Rolled, make_roll
from battles.rules.rolls.tables import Row, row_for
from warroom.core.values import Value
from warroom.core.words import amount_of

MAX_STEPS = 12
MAX_OUTCOMES = 20
MAX_ROLL_CHARACTERS = 100
PLOT = "plot"  # the subject in its dice's addresses


class Known(Value):
    """A character or a House, under the name that it had at the sealing."""

    id: StrictInt
    name: str

    def __str__(self) -> str:
        return self.name


class Effect(Value):
    kind: Literal["wound", "maim", "kill", "capture", "goods"]
    character: Known | None = None
    from_house: Known | None = None
    to_house: Known | None = None  # the captor, or who gets the goods; with none, they are lost
    good: str = ""  # its slug
    good_name: str = ""
    amount: StrictInt = 0
    waits_for_reveal: StrictBool = False  # the goods reach `to_house` only then
    cover: str  # all that the journal gives as its reason

    def __str__(self) -> str:
        if self.kind == "capture":
            return f"{self.character} is taken captive by {self.to_house}"
        if self.kind != "goods":
            fate = {"wound": "wounded", "maim": "maimed", "kill": "killed"}[self.kind]
            return f"{self.character} is {fate}"
        loss = f"{self.from_house} loses up to {self.goods(self.amount)}"
        when = ", paid at the reveal" * self.waits_for_reveal
        return f"{loss} to {self.to_house}{when}" if self.to_house else loss

    def goods(self, amount: int) -> str:
        return amount_of(amount, self.good_name.lower())


class Outcome(Row):
    ends_plot: StrictBool = False
    effect: Effect | None = None


class Step(Value):
    title: str
    roll: str = Field(max_length=MAX_ROLL_CHARACTERS)
    skill_name: str = ""
    skill: StrictInt = 0
    outcomes: tuple[Outcome, ...] = Field(min_length=1, max_length=MAX_OUTCOMES)

    @field_validator("outcomes")
    @classmethod
    def _rise(cls, outcomes: tuple[Outcome, ...]) -> tuple[Outcome, ...]:
        totals = [it.up_to for it in outcomes]
        if totals != sorted(set(totals)):
            raise ValueError("The outcomes' totals must rise.")
        return outcomes

    def outcome_of(self, rolled: Rolled) -> Outcome:
        return self.outcomes[row_for(rolled.total, self.outcomes)]


class Plan(Value):
    """All that staff fix before the first die."""

    title: str
    plotter: str
    agent: Known | None
    target_house: Known | None
    target_character: Known | None
    steps: tuple[Step, ...] = Field(max_length=MAX_STEPS)

    @model_validator(mode="after")
    def _has_a_step(self) -> Self:
        if not self.steps:
            raise ValueError("A plot has at least one step.")
        return self

    def roll_step(self, number: int, dice: Dice) -> Rolled:
        """Steps count from 1."""
        step = self.steps[number - 1]
        roll = read_roll(step.roll)
        return make_roll(
            roll, dice, number=number, subject=PLOT, skill=step.skill, table=step.outcomes
        )

    def is_over_after(self, rolls: Sequence[Rolled]) -> bool:
        if not rolls:
            return False
        last = self.steps[len(rolls) - 1].outcome_of(rolls[-1])
        return last.ends_plot or len(rolls) == len(self.steps)
