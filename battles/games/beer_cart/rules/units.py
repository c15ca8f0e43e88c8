"""A unit: where it stands, and what has become of each of its dwarfs."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from battles.games.beer_cart.rules.geometry import Box, Point, shifted
from battles.games.beer_cart.rules.scenario import Rune
from battles.games.beer_cart.rules.troops import BASE, Profile
from warroom.core.words import counted

Condition = Literal["standing", "painted", "knocked_out", "fled"]

_IRREGULAR = {
    "go": "goes",
    "have": "has",
    "march": "marches",
    "rally": "rallies",
    "reach": "reaches",
}


class Dwarf(NamedTuple):
    place: Point
    condition: Condition


@dataclass(eq=False)
class Unit:
    """A casualty keeps his slot until the ranks close, so wiping off never makes a block grow."""

    id: str
    name: str
    side: int
    profile: Profile
    front: Point  # the middle of its front edge
    facing: int
    slots: tuple[Condition, ...]  # rank by rank
    fallen: tuple[Dwarf, ...] = ()
    hurt: int = 0  # a thane's first wound
    wet: int = 0  # wounds of this turn, which may wipe off
    is_fleeing: bool = False
    has_acted: bool = False
    has_charged: bool = False
    has_drunk: bool = False  # and so is spared the next roll
    forgets: bool = False  # slayers, in this close combat phase
    ready_on_turn: int = 0  # a flame cannon
    rune: Rune | None = None
    fate: str = ""  # why it is off the table

    def __str__(self) -> str:
        return self.name

    @property
    def standing(self) -> int:
        return self.slots.count("standing")

    @property
    def wounds_left(self) -> int:
        return self.standing and self.standing * self.profile.wounds - self.hurt

    @property
    def is_regiment(self) -> bool:
        return not self.profile.is_machine and self.profile.models > 1

    @property
    def shape(self) -> tuple[int, int]:
        """Files and ranks. A machine's base stays the same, with itself in one corner."""
        if self.profile.is_machine:
            return 2, 2
        files = min(self.profile.files, len(self.slots)) or 1
        return files, -(-len(self.slots) // files)

    @property
    def box(self) -> Box:
        return _box(self.front, self.facing, self.shape)

    def does(self, verb: str) -> str:
        """`Red slayers charge`, but `Red thane charges`."""
        return f"{self} {verb if self.is_regiment else _IRREGULAR.get(verb, verb + 's')}"

    def some(self, count: int) -> str:
        """`3 dwarfs of Red slayers`, or the thane by name."""
        return f"{counted(count, 'dwarf')} of {self}" if self.profile.models > 1 else self.name

    def box_at(self, centre: Point, facing: int) -> Box:
        return self.box._replace(centre=centre, facing=facing)

    def stand_at(self, box: Box) -> None:
        self.front, self.facing = box.at(0, box.half_depth), box.facing

    def places(self) -> tuple[Point, ...]:
        """The centre of each slot's base."""
        first = int(self.profile.is_machine)
        return _places(self.front, self.facing, self.shape)[first : first + len(self.slots)]

    def dwarfs(self) -> list[Dwarf]:
        return [*map(Dwarf, self.places(), self.slots), *self.fallen]

    def mark(self, slot: int, condition: Condition) -> None:
        self.slots = (*self.slots[:slot], condition, *self.slots[slot + 1 :])

    def close_ranks(self) -> None:
        """The casualties are left lying where the rear ranks stood."""
        down = [it for it in self.slots if it != "standing"]
        self.fallen += tuple(map(Dwarf, self.places()[self.standing :], down))
        self.slots = all_standing(self.standing)

    def copy(self) -> "Unit":
        return replace(self)


def all_standing(count: int) -> tuple[Condition, ...]:
    return tuple("standing" for _ in range(count))


@lru_cache(maxsize=1024)
def _box(front: Point, facing: int, shape: tuple[int, int]) -> Box:
    half_width, half_depth = (count * BASE // 2 for count in shape)
    return Box(shifted(front, facing, 0, -half_depth), facing, half_width, half_depth)


@lru_cache(maxsize=1024)
def _places(front: Point, facing: int, shape: tuple[int, int]) -> tuple[Point, ...]:
    files, ranks = shape
    return tuple(
        shifted(front, facing, (2 * file + 1 - files) * BASE // 2, -(2 * rank + 1) * BASE // 2)
        for rank in range(ranks)
        for file in range(files)
    )
