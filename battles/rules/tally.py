"""What each side brings to a battle: everything that the rules read before the first die."""

import unicodedata
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StrictBool, StringConstraints, model_validator

from battles.rules.sides import SIDES, Side
from warroom.core.own_bonuses import MAX_BONUSES
from warroom.core.rulings import Rulings
from warroom.core.values import Value

MAX_MEN = 1_000_000_000
MAX_HOUSES = 200
MAX_SCORPIONS = 1_000
MAX_COMMANDERS = 200
MAX_DRAGONS = 200


def _as_one_line(name: str) -> str:
    """Spellings that look alike become one name, and none can forge a line of a log."""
    tidy = " ".join(unicodedata.normalize("NFC", name).split())
    if not tidy or any(unicodedata.category(letter) == "Cc" for letter in tidy):
        raise ValueError("A name needs visible letters, and no control characters.")
    return tidy


BattleKind = Literal["field", "naval", "archery"]
DragonSize = Literal["large", "teenage", "infant"]
Name = Annotated[str, StringConstraints(min_length=1, max_length=200), AfterValidator(_as_one_line)]
Rating = Annotated[int, Field(strict=True, ge=1, le=5)]
Count = Annotated[int, Field(strict=True, ge=0, le=MAX_MEN)]


class Contingent(Value):
    """All that one House has on one side."""

    house: Name
    men: Count
    ships: Count = 0
    strength: Rating = 1
    sea: Rating = 1
    native: StrictBool = False
    # Only if a House that a bonus names has been renamed since the topic opened.
    names_in_bonuses: tuple[Name, ...] | None = Field(
        None, max_length=MAX_BONUSES, exclude_if=lambda it: it is None
    )


class Commander(Value):
    name: Name
    title: Literal["king", "hand"] | None = None


class Dragon(Value):
    name: Name
    size: DragonSize
    hits: int = Field(0, strict=True, ge=0, le=20)  # taken earlier in the same battle


class Modifier(Value):
    name: Name
    amount: int = Field(strict=True, ge=-1_000, le=1_000)
    reason: str = ""


class Support(Value):
    """What a side has besides its men."""

    commanders: tuple[Commander, ...] = Field((), max_length=MAX_COMMANDERS)
    dragons: tuple[Dragon, ...] = Field((), max_length=MAX_DRAGONS)
    scorpions: int = Field(0, strict=True, ge=0, le=MAX_SCORPIONS)
    royal: StrictBool = False
    modifiers: tuple[Modifier, ...] = Field((), max_length=50)
    # Only those that a bonus counts, by its name for them.
    goods: dict[Name, Count] = Field({}, max_length=200, exclude_if=lambda it: not it)


class Host(Support):
    """One side of a battle."""

    forces: tuple[Contingent, ...] = Field(min_length=1, max_length=MAX_HOUSES)

    @property
    def men(self) -> int:
        return sum(force.men for force in self.forces)


class Tally(Value):
    kind: BattleKind = "field"
    rulings: Rulings = Rulings()
    homeland: Rating | None = None
    region: str = ""
    ground: Name | None = Field(None, exclude_if=lambda it: it is None)
    attacker: Host
    defender: Host

    def host(self, side: Side) -> Host:
        return self.attacker if side == "attacker" else self.defender

    @model_validator(mode="after")
    def _is_legal(self) -> Self:
        if self.attacker.royal and self.defender.royal:
            raise ValueError("Only one side can fight for the King, but both are royal.")
        for side in SIDES:
            houses = [force.house for force in self.host(side).forces]
            if len(set(houses)) < len(houses):
                raise ValueError(f"The {side} lists one House twice.")
        return self
