"""A bonus that a forum writes for itself: when it counts, and for how much."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StrictBool, StringConstraints

from warroom.core.errors import Refusal
from warroom.core.text import one_line
from warroom.core.values import Value
from warroom.core.words import counted, noun_for

MAX_BONUSES = 50
MAX_POINTS = 1_000  # either way
KINDS = {"field": "on land", "naval": "at sea", "archery": "between archers"}


def _as_a_name(text: str) -> str:
    try:
        name = one_line(text)
    except Refusal as refusal:
        raise ValueError(refusal.message) from None
    if not name:
        raise ValueError("A name needs visible letters.")
    return name


Name = Annotated[str, StringConstraints(max_length=80), AfterValidator(_as_a_name)]


class When(Value):
    """All that are given must hold."""

    side: Literal["attacker", "defender"] | None = None
    kind: Literal["field", "naval", "archery"] | None = None
    ground: Name | None = None
    house: Name | None = None  # that leads the side
    outnumbered: StrictBool | None = None
    until_turn: int | None = Field(None, strict=True, ge=1, le=2_000)


class Per(Value):
    good: Name
    count: int = Field(strict=True, ge=1, le=1_000_000_000)
    at_most: int | None = Field(None, strict=True, ge=1, le=1_000)  # times

    @property
    def good_in_words(self) -> str:
        return self.good.replace("-", " ")


class OwnBonus(Value):
    name: Name
    points: int = Field(strict=True, ge=-MAX_POINTS, le=MAX_POINTS)
    when: When = When()
    per: Per | None = None

    @property
    def key(self) -> str:
        """Follows from all that it says, so it names no other bonus once this one is changed."""
        return self.fingerprint()

    def names_house(self, name: str) -> bool:
        return (self.when.house or "").casefold() == name.casefold()

    def sentence(self, goods: Mapping[str, str] | None = None) -> str:
        """`+4 to the defender at a ford, for the first 2 turns`. `goods` are names by slug."""
        when, per = self.when, self.per
        words = [f"{self.points:+}"]
        if per:
            good = (goods or {}).get(per.good.casefold(), per.good_in_words).lower()
            each = noun_for(good, 1) if per.count == 1 else f"{per.count:,} {good}"
            words.append(f"for each {each}")
        if when.side or when.house or not per:
            whom = f"the {when.side}" if when.side else "a side" if when.house else "either side"
            words.append(f"to {whom}")
        words += filter(None, [when.house and f"led by {when.house}"])
        words += filter(None, [when.kind and KINDS[when.kind], when.ground and _at(when.ground)])
        clauses = [" ".join(words)]
        if when.outnumbered is not None:
            clauses.append("when outnumbered" if when.outnumbered else "unless outnumbered")
        if per and per.at_most:
            clauses.append(f"up to {self.points * per.at_most:+}")
        if when.until_turn:
            turns = "turn" if when.until_turn == 1 else counted(when.until_turn, "turn")
            clauses.append(f"for the first {turns}")
        return ", ".join(clauses)


def _at(ground: str) -> str:
    if ground.lower().startswith(("the ", "a ", "an ")):
        return f"at {ground}"
    if ground.endswith("s") and not ground.endswith("ss"):
        return f"in the {ground}"
    return f"at {'an' if ground[0].lower() in 'aeiou' else 'a'} {ground}"
