from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from ledgers.models import Character, Dragon, Force, Good, House, Resource
from warroom.core.words import amount_of, counted, listed


@dataclass(frozen=True)
class Part:
    """Some of what a force has."""

    men: int = 0
    ships: int = 0
    goods: Mapping[str, int] = field(default_factory=dict)
    captives: Mapping[House, int] = field(default_factory=dict)
    dragons: Sequence[Dragon] = ()
    characters: Sequence[Character] = ()

    @classmethod
    def all_of(cls, force: Force) -> Self:
        amounts = force.amounts
        return cls(
            men=amounts.get(Resource.MEN, 0),
            ships=amounts.get(Resource.SHIPS, 0),
            goods={name: amount for name, amount in amounts.items() if name not in Resource.values},
            captives=force.captives,
            dragons=list(force.dragons.all()),
            characters=list(force.characters.all()),
        )

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def __str__(self) -> str:
        return listed(self.pieces()) or "nothing"

    def pieces(self) -> list[object]:
        names = dict(Good.objects.values_list("slug", "name")) if self.goods else {}
        return [
            *[counted(self.ships, "ship")] * bool(self.ships),
            *[counted(self.men, "man", "men")] * bool(self.men),
            *(
                amount_of(count, names.get(slug, slug).lower())
                for slug, count in self.goods.items()
            ),
            *(counted(count, f"{house} captive") for house, count in self.captives.items()),
            *(f"the dragon {dragon}" for dragon in self.dragons),
            *self.characters,
        ]
