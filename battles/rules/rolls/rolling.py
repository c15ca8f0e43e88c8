"""Making a free roll, and keeping all of it."""

from collections.abc import Sequence

from battles.dice.source import Address, Dice
from battles.rules.rolls.notation import Handful, Roll
from battles.rules.rolls.tables import Row, row_for
from warroom.core.values import Value

ROLL = "roll"


class Fallen(Value):
    """How one handful fell."""

    notation: str
    dice: tuple[int, ...]
    dropped: tuple[int, ...] = ()  # their places

    @property
    def each(self) -> list[tuple[int, bool]]:
        """Each face, and whether it counts."""
        return [(face, at not in self.dropped) for at, face in enumerate(self.dice)]

    @property
    def total(self) -> int:
        return sum(face for face, counts in self.each if counts)


class Rolled(Value):
    expression: str
    label: str
    handfuls: tuple[Fallen, ...]
    skill: int  # which the total includes
    total: int
    outcome: str | None  # with a table

    @property
    def dice(self) -> list[int]:
        return [face for it in self.handfuls for face in it.dice]


def make_roll(
    roll: Roll,
    dice: Dice,
    *,
    number: int = 0,
    subject: str = "",
    skill: int = 0,
    table: Sequence[Row] = (),
) -> Rolled:
    """`number` and `subject` tell its dice from those of other rolls under the same secret."""
    handfuls: list[Fallen] = []
    for it in roll.handfuls:
        first = sum(len(earlier.dice) for earlier in handfuls)
        addresses = (Address(number, ROLL, subject, 0, first + at) for at in range(it.count))
        handfuls.append(_keep(it, tuple(dice.roll(address, it.faces) for address in addresses)))
    total = roll.total(it.total for it in handfuls) + skill
    return Rolled(
        expression=roll.expression,
        label=roll.label,
        handfuls=tuple(handfuls),
        skill=skill,
        total=total,
        outcome=table[row_for(total, table)].outcome if table else None,
    )


def _keep(handful: Handful, faces: tuple[int, ...]) -> Fallen:
    best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=not handful.keeps_lowest)
    dropped = tuple(sorted(best_first[handful.keeps :]))
    return Fallen(notation=handful.notation, dice=faces, dropped=dropped)
