"""A scenario file for one free roll."""

from typing import Literal

from pydantic import field_validator

from battles.posts.rolls import roll_blocks
from battles.posts.styles import PLAIN, Style
from battles.rules.rolls.notation import read_roll
from battles.rules.rolls.rolling import make_roll
from battles.rules.rolls.tables import Rows
from battles.scenarios.base import Played, Scenario
from warroom.core.errors import Refusal


class RollScenario(Scenario):
    kind: Literal["roll"]
    roll: str
    table: Rows | None = None

    @field_validator("roll")
    @classmethod
    def _can_be_read(cls, roll: str) -> str:
        try:
            read_roll(roll)
        except Refusal as refusal:
            raise ValueError(refusal.message) from None
        return roll

    def play(self, secret: str, style: Style = PLAIN) -> Played:
        rolled = make_roll(read_roll(self.roll), self.dice_source(secret), table=self.table or ())
        told = rolled.model_dump(include={"total", "label", "outcome"}, exclude_none=True)
        summary = {"kind": self.kind, **told, "dice": rolled.dice}
        return Played.posted(summary, [[*roll_blocks(rolled)]], style)

    def foretell(self) -> Played:
        raise Refusal("no_odds", "kind: a roll has no winner, so it has no odds.")
