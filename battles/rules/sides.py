"""The two sides, and how a fight between them can end."""

from typing import Literal

from warroom.core.values import Value

Side = Literal["attacker", "defender"]
Result = Literal["attacker", "defender", "draw"]
How = Literal[
    "destroyed",
    "surrender",
    "retreat",
    "standing_order",
    "terms",
    "contest",
    "hunger",
    "deserted",
    "rout",
]

SIDES: tuple[Side, Side] = ("attacker", "defender")


def enemy_of(side: Side) -> Side:
    return "defender" if side == "attacker" else "attacker"


class Ending(Value):
    result: Result
    how: How

    @classmethod
    def when_beaten(cls, beaten: list[Side], how: How) -> "Ending | None":
        if not beaten:
            return None
        return cls(result="draw" if len(beaten) == 2 else enemy_of(beaten[0]), how=how)

    @property
    def beaten(self) -> tuple[Side, ...]:
        """The sides that did not win: both of them in a draw."""
        return tuple(side for side in SIDES if side != self.result)
