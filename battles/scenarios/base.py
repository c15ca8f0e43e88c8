"""What every kind of scenario file has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self

from pydantic import Field, StrictInt

from battles.dice.derived import DerivedDice
from battles.dice.listed import ListedDice
from battles.posts.blocks import Section
from battles.posts.splitting import write_post
from battles.posts.styles import PLAIN, Style
from battles.rules.systems import GUIDE, RuleSystem, rules_for
from warroom.core.rulings import Rulings
from warroom.core.values import Value


@dataclass(frozen=True)
class Played:
    summary: dict[str, object]  # for programs
    lines: list[str]  # for people

    @classmethod
    def posted(cls, summary: dict[str, object], sections: Iterable[Section], style: Style) -> Self:
        first, *rest = write_post(sections, style)
        lines = first.splitlines()
        for number, part in enumerate(rest, 2):
            lines += ["", f"== part {number} of {len(rest) + 1}", *part.splitlines()]
        return cls(summary, lines)


class Scenario(Value, ABC):
    rulings: Rulings = Rulings()
    dice: tuple[StrictInt, ...] | None = Field(None, max_length=1_000_000)
    coins: tuple[Literal["heads", "tails"], ...] | None = Field(None, max_length=10_000)

    @abstractmethod
    def play(self, secret: str, style: Style = PLAIN) -> Played:
        """`secret` rolls whatever the file does not list."""

    @abstractmethod
    def foretell(self) -> Played:
        """The odds from the start, whatever dice the file lists."""

    def dice_source(self, secret: str) -> ListedDice:
        # A file that lists its dice must list its coins, or its result would not be its own.
        coins = self.coins if self.dice is None else self.coins or ()
        return ListedDice(self.dice, coins, otherwise=DerivedDice(secret))


class RuledScenario(Scenario):
    """One that a rule system plays."""

    rules_system: str = GUIDE.name  # if it is left out, the house rule `battle_system` says
    rules_version: StrictInt = 1  # never the latest, so that a file keeps its result

    @property
    def rules(self) -> RuleSystem:
        is_named = "rules_system" in self.model_fields_set
        name = self.rules_system if is_named else self.rulings.battle_system
        return rules_for(name, self.rules_version)
