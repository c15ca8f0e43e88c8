"""A parley's single combat as a duel: the record that its engagement keeps, and its replay."""

from typing import Literal, Self

from pydantic import model_validator

from battles.dice.source import Dice
from battles.proofs.checks import compare
from battles.rules.bouts.fighting import fight
from battles.rules.bouts.records import Bout, Record
from battles.rules.sides import SIDES, Side
from warroom.core.contest_rulings import ContestRulings
from warroom.core.values import Value


class ChampionsDuel(Value):
    """The attacker's champion is the first entrant."""

    rules_version: Literal[1] = 1  # of bouts
    rulings: ContestRulings
    bout: Bout
    record: Record

    @model_validator(mode="after")
    def _is_a_duel(self) -> Self:
        if self.bout.kind != "duel":
            raise ValueError("bout: champions fight a duel.")
        return self

    @property
    def winner(self) -> Side:
        return SIDES[self.record.winner]

    def check_against(self, dice: Dice) -> None:
        derived, claimed = fight(self.bout, self.rulings, dice), self.record
        for number, rounds in enumerate(zip(derived.rounds, claimed.rounds, strict=False), 1):
            compare(f"Round {number} of the duel", *rounds)
        compare("The number of the duel's rounds", len(derived.rounds), len(claimed.rounds))
        compare("The duel's winner", derived.winner, claimed.winner)
        compare("The duel's loser", derived.runners_up, claimed.runners_up)
