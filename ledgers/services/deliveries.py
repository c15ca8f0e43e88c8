"""What a House can hand over, from where, and where it is paid. Callers hold the lock."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from ledgers.bundles import Bundle
from ledgers.models import Castle, Character, Claim, Force, House, Place
from ledgers.parts import Part
from ledgers.services.captives import nearest_land
from ledgers.services.forces import disband_if_empty, new_force
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.core.words import listed


@dataclass(frozen=True)
class Purse:
    """A House as one party to an exchange. Its forces are read afresh at each use."""

    house: House
    # Their contents pass to the other party in any case, so they neither pay nor are paid.
    forfeit: Sequence[Force] = ()

    # The rest is for terms in a topic.
    at_hand: Sequence[Force] = ()  # within reach, though they are fighting or besieged
    is_cut_off: bool = False  # from all its other forces
    surrendering: Sequence[Force] = ()
    allies: Sequence[House] = ()  # whose captives it sets free
    claim: Claim | None = None  # its commanders under this one can be hostages

    @classmethod
    def of(cls, house: House) -> Self:
        return cls(house)

    @property
    def forces(self) -> list[Force]:
        """Its seat comes before the rest, and a lent force last of all."""
        forces = self.house.forces.active().select_related("claim", "castle__blockade")
        open_to_trade = [it for it in forces if not it.is_besieged and not it.is_fighting]
        seat = House.objects.values_list("seat__garrison", flat=True).get(pk=self.house.pk)
        open_to_trade.sort(key=lambda it: (it.pk != seat, not it.is_garrison, bool(it.claim)))
        within_reach = [*self.at_hand, *([] if self.is_cut_off else open_to_trade)]
        return self._in_order(within_reach)

    @property
    def gaolers(self) -> list[Force]:
        """Captives can change hands at any time, so every force counts."""
        return self._in_order([*self.forces, *self.house.forces.active()])

    def goods_to_pay(self, slug: str, amount: int) -> list[tuple[Force, int]]:
        what = Part(goods={slug: amount})
        return self._gather(self.forces, amount, what, lambda it: it.amounts.get(slug, 0))

    def captives_to_give(self, house: House, men: int) -> list[tuple[Force, int]]:
        what = Part(captives={house: men})
        return self._gather(self.gaolers, men, what, lambda it: it.captives.get(house, 0))

    def safest_of(self, forces: Sequence[Force]) -> Force:
        """The first that it will keep, or else a new army."""
        kept = next((it for it in forces if it not in self.surrendering), None)
        return kept or new_force(self.house, Force.Kind.ARMY, self._camp())

    def first_of(self, forces: Sequence[Force]) -> Force:
        if not forces:
            message = f"{self.house} has nowhere to take them: nothing enters a siege or a battle."
            raise Refusal("besieged", message, field="house")
        return forces[0]

    def _in_order(self, forces: Sequence[Force]) -> list[Force]:
        kept = [it for it in dict.fromkeys(forces) if it not in self.forfeit]
        return sorted(kept, key=lambda it: it.lent_to_id is not None)

    def _camp(self) -> Place:
        for force in (*self.at_hand, *self.forfeit, *self.house.forces.active()):
            return nearest_land(force, self.house)
        dry = Place.objects.exclude(terrain=Place.Terrain.SEA)
        return dry.filter(region=self.house.region).first() or dry[0]

    def _gather(
        self, sources: Sequence[Force], amount: int, what: Part, held: Callable[[Force], int]
    ) -> list[tuple[Force, int]]:
        if (total := sum(map(held, sources))) < amount:
            message = f"{self.house} cannot hand over {what}: it has {total:,} within reach."
            lost = next((getattr(it, "castle", it) for it in self.forfeit if held(it)), None)
            why = (
                f"What {lost} holds goes with it, and cannot be paid as well."
                if lost
                else "Only what is still held can change hands."
            )
            raise Refusal("not_held", f"{message} {why}")
        shares = []
        for force in sources:
            if share := min(amount, held(force)):
                amount -= share
                shares.append((force, share))
        return shares


def disband_the_emptied(*houses: House) -> None:
    for force in Force.objects.active().filter(house__in=houses, claim=None):
        disband_if_empty(force)


def captive_men_in(bundle: Bundle, captor: Purse) -> Iterator[tuple[Force, House, int]]:
    """Which force holds how many of the bundle's captives, of which House."""
    for house, men in captives_by_house(bundle.captives).items():
        for force, share in captor.captives_to_give(house, men):
            yield force, house, share


def require_captive_of(captor: House, character: Character) -> None:
    if not (character.is_captive and character.force and character.force.house == captor):
        state = (
            "another's captive" if character.is_captive else character.get_state_display().lower()
        )
        message = (
            f"{character} is {state}. Only a captive whom {captor} still holds is its to give."
        )
        raise Refusal("not_held", message)


def captives_by_house(by_slug: dict[str, int]) -> dict[House, int]:
    houses = House.objects.in_bulk(by_slug, field_name="slug")
    for slug in by_slug.keys() - houses.keys():
        raise Refusal("no_such_house", f"There is no House “{slug[:40]}”.", field="captives")
    return {houses[slug]: men for slug, men in by_slug.items()}


def describe(bundle: Bundle) -> str:
    stores = Part(goods=bundle.goods, captives=captives_by_house(bundle.captives))
    characters = Character.objects.filter(pk__in=bundle.characters)
    castles = Castle.objects.filter(pk__in=bundle.castles)
    return listed(
        [
            *stores.pieces(),
            *(it if it.is_captive else f"{it} as a hostage" for it in characters),
            *(f"the castle {it} with its stores" for it in castles),
        ]
    )


def require_deliverable(
    bundle: Bundle,
    giver: Purse,
    receiver: Purse,
    actor: Member,
    *,
    accepting: bool,
    field: str = "",
) -> None:
    """For programs written against the first release. The site asks `exchanges`."""
    from ledgers.services import exchanges

    exchanges.require_deliverable(actor, giver, bundle, field=field, accepting=accepting)
