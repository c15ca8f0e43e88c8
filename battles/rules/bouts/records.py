"""A bout is one joust, duel, melee or archery contest: who is in it, and all that happened.

Entrants go by their place in the list, from 0.
"""

from typing import Literal, Self

from pydantic import Field, model_validator

from warroom.core.values import Value

MAX_ENTRANTS = 128
MAX_SKILL = 1_000  # either way
MAX_ROUNDS = 1_000

Kind = Literal["joust", "melee", "archery_contest", "duel"]
Stakes = Literal["blunted", "sharp", "to_the_death"]
Harm = Literal["unhurt", "wounded", "maimed", "dead"]

KIND_NAMES: dict[Kind, str] = {
    "joust": "Joust",
    "melee": "Melee",
    "archery_contest": "Archery",
    "duel": "Duel",
}
SKILL_FOR: dict[Kind, str] = {
    "joust": "joust",
    "melee": "arms",
    "archery_contest": "archery",
    "duel": "arms",
}
STAKES_FOR: dict[Kind, tuple[Stakes, ...]] = {  # the one that the site offers first leads
    "joust": ("sharp", "blunted"),
    "melee": ("blunted", "sharp"),
    "archery_contest": (),
    "duel": ("sharp", "blunted", "to_the_death"),
}
STAKES_NAMES: dict[Stakes, str] = {
    "blunted": "Blunted",
    "sharp": "Sharp",
    "to_the_death": "To the death",
}
IN_PAIRS: tuple[Kind, ...] = ("joust", "duel")


class Entrant(Value):
    name: str = Field(min_length=1, max_length=150)
    skill: int = Field(0, strict=True, ge=-MAX_SKILL, le=MAX_SKILL)


class Bout(Value):
    kind: Kind
    entrants: tuple[Entrant, ...] = Field(min_length=2, max_length=MAX_ENTRANTS)
    stakes: Stakes | None = None  # sharp, where there are any

    @model_validator(mode="after")
    def _can_be_fought(self) -> Self:
        names, allowed = [it.name for it in self.entrants], STAKES_FOR[self.kind]
        if self.kind in IN_PAIRS and len(names) != 2:
            raise ValueError(f"entrants: a {self.kind} has two, and this has {len(names)}.")
        if twice := next((it for it in names if names.count(it) > 1), None):
            raise ValueError(
                f"entrants: two are called {twice!r:.60}, and their names must differ."
            )
        if self.stakes and self.stakes not in allowed:
            choices = " or ".join(allowed) or "none"
            raise ValueError(f"stakes: those of {self.kind} are {choices}, not {self.stakes}.")
        return self

    def name_of(self, who: int) -> str:
        return self.entrants[who].name


class Throw(Value):
    who: int
    dice: tuple[int, ...]
    score: int


class Fate(Value):
    who: int
    harm: Harm
    die: int | None = None


class Round(Value):
    throws: tuple[Throw, ...]
    standing: tuple[int, ...] = ()  # at its end: a joust's points, or a duel's stamina
    blow: Literal["hit", "lance", "unhorsed"] | None = None  # in a joust
    damage: tuple[int, ...] = ()  # in a duel
    out: tuple[int, ...] = ()
    fates: tuple[Fate, ...] = ()

    @property
    def scores(self) -> list[int]:
        return [it.score for it in self.throws]

    @property
    def best(self) -> int:
        """Who scored most, or the first of those who did."""
        return max(self.throws, key=lambda it: it.score).who


class Record(Value):
    rounds: tuple[Round, ...] = Field(max_length=MAX_ROUNDS)
    winner: int
    runners_up: tuple[int, ...]

    @property
    def fates(self) -> list[Fate]:
        return [fate for it in self.rounds for fate in it.fates]
