"""Carrying out a promise between two Houses. These are steps of services that hold the lock."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from django.db import transaction

from ledgers.access import sees_ledger
from ledgers.bundles import Bundle
from ledgers.models import Castle, Cause, Character, Force, House, Resource
from ledgers.parts import Part
from ledgers.services.captives import capture_character, free_character, free_men
from ledgers.services.castles import pass_castle
from ledgers.services.forces import disband_if_empty, require_free, require_goods
from ledgers.services.journal import Journal
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.errors import Refusal
from warroom.words import listed


@dataclass(frozen=True)
class Purse:
    """Where a House pays goods from, and is paid into, best first."""

    house: House
    forces: Sequence[Force]

    @classmethod
    def of(cls, house: House) -> Self:
        """Its seat comes first. A besieged castle and a force in battle are out of reach."""
        forces = house.forces.active().select_related("claim", "castle__blockade")
        within_reach = [it for it in forces if not it.is_besieged and not it.is_fighting]
        seat = house.seat.garrison_id if house.seat else None
        within_reach.sort(key=lambda it: (it.pk != seat, not it.is_garrison, bool(it.claim)))
        return cls(house, within_reach)

    @property
    def gaolers(self) -> list[Force]:
        """Captives can change hands at any time, so every force counts."""
        return list(dict.fromkeys([*self.forces, *self.house.forces.active()]))

    def first_of(self, forces: Sequence[Force]) -> Force:
        if not forces:
            message = f"{self.house} has nowhere to take them: nothing enters a siege or a battle."
            raise Refusal("besieged", message, field="house")
        return forces[0]


def deliver(journal: Journal, bundle: Bundle, giver: Purse, receiver: Purse) -> None:
    """Captives who reach their own House go free."""
    require_goods(bundle.goods)
    for slug, amount in bundle.goods.items():
        what = Part(goods={slug: amount})
        for force, share in _gather(giver.house, giver.forces, amount, what, _stock_of(slug)):
            journal.move(force, receiver.first_of(receiver.forces), slug, share)
    for force, house, men in captive_men_in(bundle, giver):
        if house == receiver.house:
            free_men(journal, force, house, men)
        else:
            gaoler = receiver.first_of(receiver.gaolers)
            journal.move(force, gaoler, Resource.CAPTIVES, men, of_house=house)
    for character in Character.objects.filter(pk__in=bundle.characters):
        _deliver_character(journal, character, giver.house, receiver)
    for castle in Castle.objects.filter(pk__in=bundle.castles):
        if castle.house != giver.house:
            message = f"{giver.house} does not hold {castle}, so cannot hand it over."
            raise Refusal("not_held", message)
        require_free(castle.garrison)
        pass_castle(journal, castle, receiver.house)


def disband_the_emptied(*houses: House) -> None:
    for force in Force.objects.active().filter(house__in=houses, claim=None):
        disband_if_empty(force)


def require_deliverable(
    bundle: Bundle,
    giver: Purse,
    receiver: Purse,
    actor: Member,
    *,
    accepting: bool,
    field: str = "",
) -> None:
    """Tries the delivery and undoes it, so that an offer is held to the very same rules.

    A hidden ledger is not tried until the acceptance, or offers could be used to sound it out.
    """
    is_seen = sees_ledger(Viewer(actor), giver.house)
    if not is_seen and not accepting:
        require_goods(bundle.goods)
        return
    try:
        with transaction.atomic():
            deliver(Journal(Cause.TRADE, actor=None), bundle, giver, receiver)
            transaction.set_rollback(True)
    except Refusal as refusal:
        message = (
            refusal.message if is_seen else f"{giver.house} cannot hand over what it promised."
        )
        raise Refusal(refusal.code, message, field=field) from None


def captive_men_in(bundle: Bundle, captor: Purse) -> Iterator[tuple[Force, House, int]]:
    """Which force holds how many of the bundle's captives, of which House."""
    for house, men in captives_by_house(bundle.captives).items():
        what = Part(captives={house: men})
        for force, share in _gather(captor.house, captor.gaolers, men, what, _captives_of(house)):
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
    return listed(
        [
            *stores.pieces(),
            *(it if it.is_captive else f"{it} as a hostage" for it in characters),
            *(f"the castle {it}" for it in Castle.objects.filter(pk__in=bundle.castles)),
        ]
    )


def _stock_of(slug: str) -> Callable[[Force], int]:
    return lambda force: force.amounts.get(slug, 0)


def _captives_of(house: House) -> Callable[[Force], int]:
    return lambda force: force.captives.get(house, 0)


def _gather(
    giver: House, sources: Sequence[Force], amount: int, what: Part, held: Callable[[Force], int]
) -> Iterator[tuple[Force, int]]:
    if (total := sum(map(held, sources))) < amount:
        message = f"{giver} cannot hand over {what}: it has {total:,} within reach."
        raise Refusal("not_held", f"{message} Only what is still held can change hands.")
    for force in sources:
        if share := min(amount, held(force)):
            amount -= share
            yield force, share


def _deliver_character(
    journal: Journal, character: Character, giver: House, receiver: Purse
) -> None:
    if character.is_free and character.house == giver:
        require_free(character)
    else:
        require_captive_of(giver, character)
    if character.house == receiver.house:
        free_character(journal, character)
    else:
        capture_character(journal, character, receiver.first_of(receiver.gaolers))
