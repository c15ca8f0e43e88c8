"""Carrying out a promise between two Houses. These are steps of services that hold the lock."""

from collections.abc import Callable, Iterator, Sequence

from django.db import transaction

from ledgers.bundles import Bundle
from ledgers.models import Castle, Cause, Character, Force, House, Resource
from ledgers.parts import Part
from ledgers.services.captives import capture_character, free_character, free_men
from ledgers.services.castles import pass_castle
from ledgers.services.forces import disband_if_empty, require_free, require_goods
from ledgers.services.journal import Journal
from warroom.errors import Refusal
from warroom.words import listed


def within_reach(house: House) -> list[Force]:
    """The forces that a House can pay from or be paid into, its seat first."""
    forces = house.forces.active().select_related("claim", "castle__blockade", "aboard__claim")
    open_forces = [it for it in forces if not it.is_besieged and not it.is_fighting]
    seat = house.seat.garrison_id if house.seat else None
    return sorted(open_forces, key=lambda it: (it.pk != seat, not it.is_garrison, bool(it.claim)))


def deliver(
    journal: Journal, bundle: Bundle, giver: House, sources: Sequence[Force], target: Force
) -> None:
    """Takes from `sources` in their order. Captives who reach their own House go free."""
    require_goods(bundle.goods)
    for slug, amount in bundle.goods.items():
        what = Part(goods={slug: amount})
        for force, share in _gather(giver, sources, amount, what, _stock_of(slug)):
            journal.move(force, target, slug, share)
    for house, men in captives_in(bundle).items():
        what = Part(captives={house: men})
        for force, share in _gather(giver, sources, men, what, _captives_of(house)):
            if house == target.house:
                free_men(journal, force, house, share)
            else:
                journal.move(force, target, Resource.CAPTIVES, share, of_house=house)
    for character in Character.objects.filter(pk__in=bundle.characters):
        _deliver_character(journal, character, giver, sources, target)
    for castle in Castle.objects.filter(pk__in=bundle.castles):
        if castle.house != giver:
            raise Refusal("not_held", f"{giver} does not hold {castle}, so cannot hand it over.")
        require_free(castle.garrison)
        pass_castle(journal, castle, target.house)
    for force in sources:
        if not force.claim:
            disband_if_empty(force)


def require_deliverable(
    bundle: Bundle, giver: House, sources: Sequence[Force], target: Force
) -> None:
    """Tries the delivery and undoes it, so that an offer is held to the very same rules."""
    with transaction.atomic():
        deliver(Journal(Cause.TRADE, actor=None), bundle, giver, sources, target)
        transaction.set_rollback(True)


def captives_in(bundle: Bundle) -> dict[House, int]:
    houses = House.objects.in_bulk(bundle.captives, field_name="slug")
    for slug in bundle.captives.keys() - houses.keys():
        raise Refusal("no_such_house", f"There is no House “{slug[:40]}”.")
    return {houses[slug]: men for slug, men in bundle.captives.items()}


def describe(bundle: Bundle) -> str:
    stores = Part(goods=bundle.goods, captives=captives_in(bundle))
    characters = Character.objects.filter(pk__in=bundle.characters)
    return listed(
        [
            *[stores] * bool(stores),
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
    journal: Journal, character: Character, giver: House, sources: Sequence[Force], target: Force
) -> None:
    is_its_captive = character.is_captive and character.force in sources
    is_its_own = character.is_free and character.house == giver
    if not is_its_captive and not (is_its_own and character.force in (None, *sources)):
        message = (
            f"{character} is not {giver}'s to hand over: only its captives and its own kin are."
        )
        raise Refusal("not_held", message)
    require_free(character)
    if is_its_captive and character.house == target.house:
        free_character(journal, character)
    else:
        capture_character(journal, character, target)
