"""Scenario files for a breach and for starving a castle out."""

from itertools import islice
from time import perf_counter
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from battles.posts.blocks import Line, Strong
from battles.posts.fights import contest_blocks
from battles.posts.styles import PLAIN, Style
from battles.rules.records import Bonus
from battles.rules.siege import IMPREGNABLE, NO_ASSAULT, Wall
from battles.rules.tally import MAX_MEN, Count
from battles.scenarios.base import Played, RuledScenario, Scenario
from battles.scenarios.odds import report_breach
from warroom.core.errors import Refusal
from warroom.core.hunger import Larder, starve

MAX_DAYS = 100_000


class BreachScenario(RuledScenario):
    kind: Literal["breach"]
    siege_level: int = Field(strict=True, ge=1, le=IMPREGNABLE)
    engines: tuple[Annotated[int, Field(strict=True, ge=0, le=1_000)], ...] = Field(
        (), max_length=1_000
    )

    @model_validator(mode="after")
    def _can_be_assaulted(self) -> Self:
        if self.siege_level == IMPREGNABLE:
            raise ValueError(f"siege_level: {NO_ASSAULT}")
        return self

    def wall(self) -> Wall:
        engines = tuple(Bonus(name="Engine", amount=bonus, source="") for bonus in self.engines)
        return Wall(siege_level=self.siege_level, engines=engines)

    def play(self, secret: str, style: Style = PLAIN) -> Played:
        rolls = self.rules.breach(self.wall(), self.rulings, self.dice_source(secret))
        verdict = "The wall is breached." if rolls.winner == "attacker" else "The wall holds."
        return Played.posted(
            {"kind": self.kind, "scores": rolls.scores, "result": rolls.winner, "dice": rolls.dice},
            [[*contest_blocks(rolls), Strong(verdict)]],
            style,
        )

    def foretell(self) -> Played:
        wall, began = self.wall(), perf_counter()
        odds = self.rules.breach_odds(wall, self.rulings)
        return report_breach(odds, perf_counter() - began)


class StarveOutScenario(Scenario):
    kind: Literal["starve_out"]
    garrison: int = Field(strict=True, ge=1, le=MAX_MEN)
    food: Count
    smallfolk: Count = 0

    def play(self, secret: str, style: Style = PLAIN) -> Played:
        larder = Larder(garrison=self.garrison, smallfolk=self.smallfolk, food=self.food)
        days = list(islice(starve(larder, self.rulings), MAX_DAYS))
        if days[-1].garrison:
            raise Refusal("past_limit", f"food: it lasts past the limit of {MAX_DAYS:,} days.")
        rows = [
            {"day": number, "food": it.food, "garrison": it.garrison, "smallfolk": it.smallfolk}
            for number, it in enumerate(days, 1)
        ]
        lines = ["Day {day}: food {food:,}, garrison {garrison:,}".format(**row) for row in rows]
        return Played.posted(
            {"kind": self.kind, "days": rows, "falls_on_day": len(days)},
            [[*map(Line, lines), Strong(f"The castle falls on day {len(days)}.")]],
            style,
        )

    def foretell(self) -> Played:
        message = "kind: starve_out rolls no dice, so it has no odds. Use `warroom resolve`."
        raise Refusal("no_odds", message)
