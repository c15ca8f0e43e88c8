"""A bonus that a forum writes for itself: when it counts, and for how much."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StrictBool, StringConstraints

from warroom.core.errors import Refusal
from warroom.core.text import one_line
from warroom.core.values import Value

MAX_BONUSES = 50
MAX_POINTS = 1_000  # either way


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


class OwnBonus(Value):
    name: Name
    points: int = Field(strict=True, ge=-MAX_POINTS, le=MAX_POINTS)
    when: When = When()
    per: Per | None = None
